"""A person says what one word of one sentence means."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction

from induction.corpus import spell
from induction.translations import clean_gloss
from lexicon_app.errors import UserError
from lexicon_app.lexicon.entries import bring_back, entries_of_word, entry_for
from lexicon_app.lexicon.history import Edit, editing
from lexicon_app.lexicon.identity import vacant_lexeme, vacant_sense
from lexicon_app.models import Attestation, Change, Entry, Sense, Utterance, WordAnalysis
from lexicon_app.texts.analyses import fitted, span_of
from lexicon_app.texts.editing import locked

Status = Entry.Status


def gloss_word(
    utterance: Utterance,
    *,
    user: Any,
    start: int,
    text: str,
    sense: UUID | None = None,
    gloss: str = "",
    everywhere: bool = False,
) -> WordAnalysis:
    """The word is the `text` at the offset `start`. It takes this `sense`, or else one with this `gloss`.

    With `everywhere` that is confirmed, for each word with this form that has no analysis of its own.
    """
    project = utterance.corpus.project
    with editing(project, user, Change.Action.EDITED) as edit:
        analysis = WordAnalysis(utterance=utterance, start=start, text=text, user=user)
        form = _form(analysis)
        analysis.entry = entry = _of_sense(edit, form, sense) if sense else _with_gloss(edit, form, gloss)
        _respect_verdicts(entry, everywhere)
        if everywhere:
            written = entry if entry.form == form else _as_in_texts(edit, form, entry)
            edit.set(
                project.entries.in_use().filter(form=form, everywhere=True).exclude(pk=written.pk),
                everywhere=False,
            )
            edit.set(written, everywhere=True)
            edit.hold(Sense.objects.filter(entries=entry))
            edit.set(entry, decision=Status.CONFIRMED)
        _replace(analysis)
        source = {"entry": entry, "corpus": utterance.corpus, "voice": utterance.speaker}
        if not Attestation.objects.filter(**source).exists():
            Attestation.objects.create(**source)
        project.mark_changed()
    return analysis


@transaction.atomic
def forget_choice(utterance: Utterance, uuid: UUID) -> None:
    """A person's analysis goes, and its sense stays in the lexicon."""
    project = utterance.corpus.project
    project.lock()
    if utterance.analyses.filter(uuid=uuid, uploaded=False).delete()[0]:
        project.mark_changed()


def _form(analysis: WordAnalysis) -> str:
    utterance = analysis.utterance
    transcriber = locked(utterance)
    text, cuts = utterance.transcription, utterance.valid_cuts
    placed = transcriber.placed(text, cuts)
    sentence = transcriber.sentence(text, hand_cuts=cuts)
    for first, end in fitted([analysis], text, sentence, placed, utterance.corpus):
        if span_of(placed[first:end]) == (analysis.start, analysis.end):
            return spell(phoneme.symbol for phoneme in placed[first:end])
    raise UserError("The sentence has no such word. It may have been changed: please choose again.")


def _respect_verdicts(entry: Entry, confirming: bool) -> None:
    """They are overruled only in the lexicon, where they can be seen."""
    statuses = Entry.objects.filter(pk=entry.pk).values_list("status", "sense__status").get()
    if Status.REJECTED in statuses:
        raise UserError(f"{entry} was rejected. Choose another meaning, or accept it in the lexicon first.")
    if confirming and (doubt := next((s for s in statuses if s in (Status.DISPUTED, Status.AMBIGUOUS)), "")):
        raise UserError(f"{entry} is {doubt}. Gloss this word only, or accept it in the lexicon first.")


def _replace(analysis: WordAnalysis) -> None:
    """It takes the place of people's analyses of the same letters, and the id of the same word's.

    One that chose a sense in an earlier language stays, for when the project goes back to that.
    """
    earlier: Sequence[WordAnalysis] = [
        other
        for other in analysis.utterance.analyses.filter(uploaded=False, start__lt=analysis.end)
        if other.end > analysis.start and not (other.entry and other.entry.language)
    ]
    for other in earlier:
        if (other.start, other.text) == (analysis.start, analysis.text):
            analysis.uuid = other.uuid
        other.delete()
    analysis.save()


def _of_sense(edit: Edit, form: str, uuid: UUID) -> Entry:
    """The form becomes one of the sense's, if it is not yet."""
    if not (sense := edit.project.senses.filter(uuid=uuid).exclude(face=None).first()):
        raise UserError("That sense has been merged or removed meanwhile. Please choose again.")
    claims = {
        entry: (entry.status != Status.REJECTED, entry.form == form, entry.pk == sense.face_id)
        for entry in entries_of_word(edit.project, form).filter(sense=sense)
    }
    if entry := max(claims, key=claims.__getitem__, default=None):
        edit.set(entry, held=True)
        return entry
    entry = entry_for(edit.project, form=form, gloss=sense.gloss)
    edit.hold([sense])
    bring_back(edit.project, [entry.pk])
    edit.set(entry, sense=sense, held=True, replaced_by=None)
    return entry


def _as_in_texts(edit: Edit, form: str, entry: Entry) -> Entry:
    """The texts' form of an entry that people write otherwise. It counts as corrected, so is not listed."""
    written = entry_for(edit.project, form=form, gloss=entry.definition, corrects=entry)
    bring_back(edit.project, [written.pk])
    edit.set(Entry.objects.filter(replaced_by=written), replaced_by=entry)
    edit.set(written, sense=entry.sense, held=True, replaced_by=entry)
    return written


def _with_gloss(edit: Edit, form: str, gloss: str) -> Entry:
    """A sense that the form has, or had until it was withdrawn, or else a new one of its lexeme."""
    same = edit.project.entries.in_use().filter(form=form, gloss=clean_gloss(gloss))
    bring_back(edit.project, list(same.values_list("pk", flat=True)))
    for sense in Sense.objects.filter(entries__in=entries_of_word(edit.project, form)).exclude(face=None):
        if clean_gloss(sense.gloss) == clean_gloss(gloss):
            return _of_sense(edit, form, sense.uuid)
    entry = entry_for(edit.project, form=form, gloss=gloss)
    lexeme = edit.project.lexemes.filter(form=form).order_by("homonym", "id").first()
    if not lexeme:
        lexeme = vacant_lexeme(edit.project, form)
        edit.set(lexeme, merged_into=None)
    edit.set(entry, sense=None, replaced_by=None)
    edit.set(entry, sense=vacant_sense(entry, lexeme), held=True)
    return entry
