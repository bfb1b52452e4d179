"""Copying the current run's ranks to the entries, so that the ranked pairs are one indexed table."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q, QuerySet

from lexicon_app.models import Entry, Project, Proposal
from lexicon_app.storage import bulk
from lexicon_app.storage.turns import batches, turn

_COPIED = ("rank", "confidence", "frequency", "loan")


def rank_project(project: Project) -> None:
    """In turns."""
    best = _best(Proposal.objects.filter(run=project.current_run_id or 0))
    rows = project.entries.order_by("id").values_list("id", *_COPIED)
    for ids in batches([id for id, *stored in rows if stored != best.get(id, [None] * len(_COPIED))]):
        with turn(project):
            rank_entries(project, ids)


def rank_entries(project: Project, ids: Collection[int]) -> None:
    """With the project locked."""
    for batch in bulk.id_batches(list(ids)):
        sources = Entry.objects.filter(Q(pk__in=batch) | Q(replaced_by__in=batch))
        best = _best(Proposal.objects.filter(run=project.current_run_id or 0, entry__in=sources))
        bulk.update(Entry, _COPIED, [(*best.get(id, [None] * len(_COPIED)), id) for id in batch])


def _best(proposals: QuerySet[Proposal]) -> dict[int, list[Any]]:
    """By entry. A correction takes the best rank among its own and those of the entries that it replaces."""
    best: dict[int, list[Any]] = {}
    rows = proposals.values_list(*_COPIED, "entry", "entry__replaced_by")
    for rank, confidence, frequency, loan, *ids in sorted(rows, reverse=True):
        for id in filter(None, ids):
            best[id] = [rank, round(confidence, 2), frequency, loan]
    return best
