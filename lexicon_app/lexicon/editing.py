"""What a linguist does to entries. Each step goes into the entry's history, and no verdict is touched."""

from typing import Any

from django.db import transaction

from induction.translations import clean_gloss
from lexicon_app.errors import UserError
from lexicon_app.formats.source import clean
from lexicon_app.lexicon.entries import add_entry
from lexicon_app.models import Entry, Project
from lexicon_app.models.entries import STATUS_OF
from lexicon_app.signals import entry_corrected


@transaction.atomic
def adjudicate(entry: Entry, *, user: Any, decision: str, note: str = "") -> None:
    entry.project.lock()
    entry.status, entry.settled = STATUS_OF[decision], True
    entry.save(update_fields=["status", "settled"])
    entry.changes.create(user=user, action=f"Settled as {decision}", note=note)


@transaction.atomic
def add_by_hand(project: Project, *, user: Any, form: str, gloss: str, part_of_speech: str = "") -> Entry:
    entry = add_entry(project, form=form, gloss=gloss)
    entry.changes.create(user=user, action="Added by hand")
    _reword(entry, user, gloss)
    _describe(entry, user, part_of_speech or entry.part_of_speech, entry.homonym)
    return entry


@transaction.atomic
def edit_entry(entry: Entry, *, user: Any, form: str, gloss: str, part_of_speech: str, homonym: int) -> Entry:
    """A changed form or gloss makes a linked entry. It replaces the old one, whose verdicts stay with it."""
    entry.project.lock()
    edited = entry
    if (form, gloss) != (entry.form, entry.definition):
        for earlier in entry.merged.filter(form=form, gloss=clean_gloss(gloss)):
            unmerge_entry(earlier, user=user)  # the edit goes back to an earlier wording
        edited = add_entry(entry.project, form=form, gloss=gloss, corrects=entry)
    if edited != entry:
        _redirect(entry, edited)
        _take_place(entry, edited)
        entry.changes.create(user=user, action="Corrected to", other=edited)
        edited.changes.create(user=user, action="Corrected from", other=entry)
        # The pair may have been an entry already, with details of its own.
        part_of_speech, homonym = part_of_speech or edited.part_of_speech, homonym or edited.homonym
    _reword(edited, user, gloss)
    _describe(edited, user, part_of_speech, homonym)
    return edited


@transaction.atomic
def merge_entry(entry: Entry, *, user: Any, into: Entry) -> Entry:
    """The entry leaves the lexicon and leads to the other. Its verdicts were on its own words, and stay."""
    entry.project.lock()
    into.refresh_from_db()
    into = into.merged_into or into
    if into == entry:
        raise UserError("An entry cannot be merged into itself.")
    _redirect(entry, into)
    into.by_hand = True  # keeps it listed when a later run proposes neither
    into.save(update_fields=["by_hand"])
    entry.changes.create(user=user, action="Merged into", other=into)
    into.changes.create(user=user, action="Took in", other=entry)
    return into


@transaction.atomic
def unmerge_entry(entry: Entry, *, user: Any) -> None:
    entry.project.lock()
    if into := entry.merged_into:
        entry.merged_into = None
        entry.save(update_fields=["merged_into"])
        entry.changes.create(user=user, action="Separated from", other=into)
        into.changes.create(user=user, action="Separated from", other=entry)


def _redirect(entry: Entry, target: Entry) -> None:
    entry.merged.update(merged_into=target)  # so that a redirect is always one step
    entry.merged_into = target
    entry.save(update_fields=["merged_into"])


def _take_place(entry: Entry, successor: Entry) -> None:
    """The correction takes over the rank, so that it does not wait at the lexicon's end for the next run."""
    place = {name: getattr(entry, name) for name in ("rank", "confidence", "frequency")}
    Entry.objects.filter(pk=successor.pk, rank=None).update(**place)
    entry_corrected.send(Entry, entry=entry, successor=successor)


def _reword(entry: Entry, user: Any, typed: str) -> None:
    """Capitals and punctuation do not make another entry."""
    if clean_gloss(typed) == entry.gloss and (typed := clean(typed)) != entry.definition:
        entry.wording = "" if typed == entry.gloss else typed
        entry.save(update_fields=["wording"])
        entry.changes.create(user=user, action="Changed the gloss's capitals or punctuation")


def _describe(entry: Entry, user: Any, part_of_speech: str, homonym: int) -> None:
    if part_of_speech != entry.part_of_speech:
        entry.changes.create(user=user, action=f"Set the part of speech to {part_of_speech or 'none'}")
    if homonym != entry.homonym:
        entry.changes.create(user=user, action=f"Set the homonym number to {homonym or 'none'}")
    if (part_of_speech, homonym) != (entry.part_of_speech, entry.homonym):
        entry.part_of_speech, entry.homonym, entry.by_hand = part_of_speech, homonym, True
        entry.save(update_fields=["part_of_speech", "homonym", "by_hand"])
