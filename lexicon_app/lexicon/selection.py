"""Choosing entries from the lexicon, for pages, the API and exports."""

import uuid
from collections.abc import Iterable

from django.db.models import Q
from django.shortcuts import get_object_or_404

from lexicon_app.lexicon.confidence import outlook
from lexicon_app.models import Entry, Project
from lexicon_app.models.entries import LIKELY_LOAN, RARITY, EntryQuerySet
from lexicon_app.storage.search import matching

STATUSES = {
    "all": "Any status",
    "kept": "All but rejected",
    **{status.value: status.label for status in Entry.Status},
}
KINDS = {
    "all": ("New and known", Q()),
    "new": ("New", Q(known=False)),
    "known": ("Already in a word list", Q(known=True)),
    "loans": ("Likely names and loans", Q(loan__gte=LIKELY_LOAN)),
    "native": ("Without names and loans", Q(loan__lt=LIKELY_LOAN) | Q(loan=None)),
}
ORDERS = {"rank": "Best first", "form": "By form", "gloss": "By gloss", "frequency": "Commonest first"}


def select_entries(
    project: Project,
    *,
    q: str = "",
    exact: bool = False,
    status: str = "",
    kind: str = "",
    min_confidence: float | None = None,
    order: str = "",
) -> EntryQuerySet:
    entries = project.entries.listed().with_spelling()
    if q:
        entries = entries.filter(matching(q, Entry, exact_in=("form", "gloss") if exact else None))
    if status == "kept":
        entries = entries.exclude(status=Entry.Status.REJECTED)
    elif status in Entry.Status.values:
        entries = entries.filter(status=status)
    if kind:
        entries = entries.filter(KINDS[kind][1])
    if min_confidence:
        # A speaker's confirmation outweighs the model's doubt.
        lowest = outlook(project).calibration.invert(min_confidence)
        entries = entries.filter(Q(confidence__gte=lowest) | Q(status=Entry.Status.CONFIRMED))
    if order == "frequency":
        return entries.order_by(RARITY.asc(nulls_last=True), "id")
    return entries.order_by(order, "id") if order in ("form", "gloss") else entries


def with_calibration(project: Project, entries: Iterable[Entry]) -> list[Entry]:
    """The entries, for showing only, with the confidence that the judgments so far suggest."""
    calibration, shown = outlook(project).calibration, list(entries)
    rated = [entry for entry in shown if entry.confidence is not None]
    for entry, value in zip(
        rated, calibration.apply([entry.confidence or 0 for entry in rated]).tolist(), strict=True
    ):
        entry.confidence = value
    return shown


def entry_or_404(project: Project, entry_uuid: uuid.UUID) -> Entry:
    return get_object_or_404(project.entries, uuid=entry_uuid, withdrawn=False)
