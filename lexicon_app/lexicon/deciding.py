"""A linguist's decisions. One settles an entry's status, and the speakers' verdicts are kept."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from lexicon_app.lexicon.history import EVERYWHERE, Edit, editing
from lexicon_app.lexicon.summaries import sum_up_entries
from lexicon_app.lexicon.versions import require_seen
from lexicon_app.models import Alteration, Change, Entry, Project, Sense
from lexicon_app.models.entries import STATUS_OF


def adjudicate(entry: Entry, *, user: Any, decision: str, note: str = "", seen: str = "") -> Change | None:
    with editing(entry.project, user, Change.Action.SETTLED, note) as edit:
        require_seen(Entry.objects.get(pk=entry.pk), seen, STATUS_OF[decision], note)
        _settle(edit, [entry.pk], decision)
    entry.refresh_from_db()
    return edit.change


def reopen(entry: Entry, *, user: Any, seen: str = "") -> Change | None:
    with editing(entry.project, user, Change.Action.REOPENED) as edit:
        if (current := Entry.objects.get(pk=entry.pk)).settled:
            require_seen(current, seen)
        edit.set(entry, decision="")
    entry.refresh_from_db()
    return edit.change


def decide_senses(
    project: Project, senses: Iterable[Sense], *, user: Any, decision: str, note: str = ""
) -> Change | None:
    shown = Sense.objects.filter(pk__in=[sense.pk for sense in senses], face__isnull=False)
    with editing(project, user, Change.Action.SETTLED, note) as edit:
        waiting = shown
        while faces := list(waiting.values_list("face", flat=True)):
            _settle(edit, faces, decision)
            sum_up_entries(project, faces)  # after which another entry may speak for the sense
            waiting = shown.exclude(face__decision=STATUS_OF[decision])
    return edit.change


def _settle(edit: Edit, ids: list[int], decision: str) -> None:
    entries = Entry.objects.filter(pk__in=ids)
    if decision == "correct":
        edit.hold(Sense.objects.filter(pk__in=entries.values("sense")))
    settle(edit, entries, STATUS_OF[decision])


def settle(edit: Edit, entries: QuerySet[Entry], status: str) -> None:
    """One that a word's gloss confirmed is now confirmed for itself, and outlasts taking that gloss back."""
    decisions = Alteration.objects.filter(entry=OuterRef("pk"), field="decision", change__undone=False)
    settled = entries.filter(decision=status).annotate(
        by=Subquery(decisions.order_by("-id").values("change")[:1])
    )
    glossed = settled.filter(Exists(Alteration.objects.filter(change=OuterRef("by"), field=EVERYWHERE)))
    edit.alterations += [
        Alteration(entry=entry, field="decision", before=status, after=status) for entry in glossed
    ]
    edit.set(entries, decision=status)
