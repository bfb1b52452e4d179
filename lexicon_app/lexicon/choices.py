"""What people's choices for single words did to the dictionary, and taking that back when a choice goes.

In the history, a mark follows the alterations that a choice made. It names the entry and the analysis.
"""

from collections.abc import Collection, Iterator
from itertools import chain, takewhile
from uuid import UUID

from django.db.models import Q, QuerySet

from induction.corpus import spell
from lexicon_app.lexicon.history import CHOSEN, EVERYWHERE, MARKS, TAKEN_BACK, Edit
from lexicon_app.models import Alteration, Change, Entry
from lexicon_app.texts.transcribers import Transcribers

Status = Entry.Status
_CONFIRMING = ("everywhere", "decision")
_USED = Q(analyses__isnull=False) | Q(suggested=True) | ~Q(speakers_status=Status.UNJUDGED)


def mark(edit: Edit, kind: str, entry: Entry, choice: UUID | str = "", *, always: bool = False) -> None:
    """Unless nothing was altered since the last mark."""
    if always or (edit.alterations and edit.alterations[-1].field not in MARKS):
        edit.alterations.append(Alteration(entry=entry, field=kind, after=str(choice)))


def standing(edit: Edit) -> list[tuple[int | None, str]]:
    """The entry and the analysis of each choice for everywhere that was not taken back, the oldest first."""
    kinds, changes = (EVERYWHERE, TAKEN_BACK), edit.project.changes.filter(undone=False, language="")
    saved = Alteration.objects.filter(change__in=changes, field__in=kinds)
    pending = ((each.field, each.entry_id, each.after) for each in edit.alterations if each.field in kinds)
    found: dict[tuple[int | None, str], None] = {}
    for kind, entry, choice in chain(saved.values_list("field", "entry", "after"), pending):
        found.pop((entry, str(choice)), None)
        if kind == EVERYWHERE:
            found[entry, str(choice)] = None
    return list(found)


def chosen_everywhere(edit: Edit, choices: Collection[UUID]) -> list[tuple[Entry, str]]:
    named = set(map(str, choices))
    return [(Entry.objects.get(pk=id or 0), choice) for id, choice in standing(edit) if choice in named]


def rivals(written: Entry, among: QuerySet[Entry]) -> set[int]:
    """Those for the same words. A form with other tones keeps its choice, for when tone counts again."""
    transcribers = Transcribers(written.project)
    word = transcribers.toned.word
    forms = {spell(word(written.form)), spell(transcribers.word(written.form))}
    return {id for id, form in among.values_list("pk", "form") if spell(word(form)) in forms}


def unconfirm(edit: Edit, written: Entry, choice: str) -> None:
    """Takes back a choice for everywhere. The one that it displaced holds again."""
    others = [id for id, its in standing(edit) if (id, its) != (written.pk, choice)]
    if written.pk not in others and Entry.objects.filter(pk=written.pk, everywhere=True).exists():
        edit.set(written, everywhere=False)
        alike = rivals(written, edit.project.entries.filter(alterations__field=EVERYWHERE))
        if displaced := next((id for id in reversed(others) if id in alike), None):
            edit.set(Entry.objects.filter(pk=displaced), everywhere=True)
    entry = written.replaced_by or written
    if _with_twins(entry).isdisjoint(others):
        for alteration in _made_for(entry):
            if alteration.field == "decision":
                edit.revert(alteration)
    mark(edit, TAKEN_BACK, written, choice, always=True)


def release(edit: Edit, entry: Entry) -> None:
    """If nothing needs the entry any more, it goes back to where it was before words were glossed with it."""
    entry.refresh_from_db()
    made = [each for each in _made_for(entry) if each.field not in _CONFIRMING]
    moved = {entry.pk, *(each.entry_id for each in made if each.entry_id and each.field != "held")}
    needed = _USED | Q(pk__in=[id for id, _ in standing(edit)])
    if not made or Entry.objects.filter(needed, pk__in=moved).exists():
        return
    shared = Entry.objects.filter(needed, sense=entry.sense_id or 0).exists()
    proposed = set(Entry.objects.filter(pk__in=moved).exclude(tokens=None).values_list("pk", flat=True))
    for each in made:
        found_since = each.field == "sense" and not each.before and each.entry_id in proposed
        if not found_since and not (shared and each.field == "held" and each.entry_id not in moved):
            edit.revert(each)
    mark(edit, TAKEN_BACK, entry)


def _with_twins(entry: Entry) -> set[int]:
    return {entry.pk, *entry.replaces.values_list("pk", flat=True)}


def _made_for(entry: Entry) -> Iterator[Alteration]:
    """What choices altered, the newest first, back to the last other work on the entry's sense."""
    history = Alteration.objects.filter(change__undone=False).order_by("-id")
    marks = history.filter(entry__in=_with_twins(entry), field__in=[CHOSEN, EVERYWHERE])
    if not (sense := entry.sense):
        return
    own = Q(entry__in=sense.entries.all()) | Q(sense=sense) | Q(lexeme=sense.lexeme_id)
    # A merge or a split relies on what is held already, and so may alter nothing of this sense.
    own |= Q(change__in=sense.lexeme.changes.filter(action__in=[Change.Action.MERGED, Change.Action.SPLIT]))
    work = history.filter(own).exclude(change__alterations__field__in=MARKS).first()
    for each in marks.filter(pk__gt=work.pk if work else 0):
        earlier = history.filter(change=each.change_id, pk__lt=each.pk)
        yield from takewhile(lambda alteration: alteration.field not in MARKS, earlier)
