"""A person says what one word of one sentence means."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from induction.corpus import spell
from induction.translations import clean_gloss
from lexicon_app.errors import UserError
from lexicon_app.lexicon import choices
from lexicon_app.lexicon.editing import correct_form
from lexicon_app.lexicon.entries import bring_back, entries_of_word, entry_for
from lexicon_app.lexicon.history import CHOSEN, EVERYWHERE, Edit, editing
from lexicon_app.lexicon.identity import vacant_lexeme, vacant_sense
from lexicon_app.lexicon.summaries import in_dictionary
from lexicon_app.models import Attestation, Change, Entry, Sense, Utterance, WordAnalysis
from lexicon_app.models.entries import PINNED
from lexicon_app.texts.analyses import fitted, span_of, with_tones
from lexicon_app.texts.editing import locked
from lexicon_app.texts.transcribers import Transcribers

Status = Entry.Status


class _Form(NamedTuple):
    read: str  # as the texts are read now
    typed: str  # with its tones, which an entry keeps even while they are ignored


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
        form = _form(analysis, Transcribers(project))
        analysis.entry = entry = _of_sense(edit, form, sense) if sense else _with_gloss(edit, form, gloss)
        _respect_verdicts(entry, everywhere)
        written = _as_in_texts(edit, form.typed, entry) if everywhere and entry.form != form.typed else entry
        earlier = _replace(analysis)
        choices.mark(edit, CHOSEN, entry, analysis.uuid)
        # Here says nothing of other words, so an earlier choice for everywhere stands.
        replaced = choices.chosen_everywhere(edit, [each.uuid for each in earlier]) if everywhere else []
        again = (written, str(analysis.uuid))
        _take_back(edit, earlier, [each for each in replaced if each != again])
        if everywhere:
            _confirm(edit, entry, written)
            choices.mark(edit, EVERYWHERE, written, analysis.uuid, always=again not in replaced)
        source = {"entry": entry, "corpus": utterance.corpus, "voice": utterance.speaker}
        if not Attestation.objects.filter(**source).exists():
            Attestation.objects.create(**source)
        project.mark_changed()
    return analysis


def forget_choice(utterance: Utterance, uuid: UUID, *, user: Any = None) -> None:
    """A person's analysis goes, with what only it made or confirmed."""
    project = utterance.corpus.project
    with editing(project, user, Change.Action.EDITED) as edit:
        if analysis := utterance.analyses.filter(uuid=uuid, uploaded=False).first():
            analysis.delete()
            sense = analysis.entry and analysis.entry.sense_id
            own = [each for each in choices.chosen_everywhere(edit, [uuid]) if each[0].sense_id == sense]
            _take_back(edit, [analysis], own)
            project.mark_changed()


def _confirm(edit: Edit, entry: Entry, written: Entry) -> None:
    flagged = edit.project.entries.in_use().filter(everywhere=True).exclude(pk=written.pk)
    edit.set(flagged.filter(pk__in=choices.rivals(written, flagged)), everywhere=False)
    edit.set(written, everywhere=True)
    edit.hold(Sense.objects.filter(entries=entry))
    edit.set(entry, decision=Status.CONFIRMED)


def _take_back(edit: Edit, gone: Sequence[WordAnalysis], everywhere: Sequence[tuple[Entry, str]]) -> None:
    for written, choice in everywhere:
        choices.unconfirm(edit, written, choice)
    entries = [*(each.entry for each in gone), *(written.replaced_by or written for written, _ in everywhere)]
    for entry in dict.fromkeys(entries):
        if entry and not entry.language:
            choices.release(edit, entry)


def _form(analysis: WordAnalysis, transcribers: Transcribers) -> _Form:
    utterance = analysis.utterance
    transcriber, toned = locked(utterance), transcribers.toned[utterance.corpus_id]
    text, cuts = utterance.transcription, utterance.valid_cuts
    placed = transcriber.placed(text, cuts)
    sentence = transcriber.sentence(text, hand_cuts=cuts)
    for first, end in fitted([analysis], text, sentence, placed, utterance.corpus):
        if span_of(placed[first:end]) == (analysis.start, analysis.end):
            read = spell(phoneme.symbol for phoneme in placed[first:end])
            typed = with_tones(toned, text, cuts, placed, (first, end))
            return _Form(read, typed if spell(transcribers.word(typed)) == read else read)
    raise UserError("The sentence has no such word. It may have been changed: please choose again.")


def _respect_verdicts(entry: Entry, confirming: bool) -> None:
    """They are overruled only in the lexicon, where they can be seen."""
    statuses = Entry.objects.filter(pk=entry.pk).values_list("status", "sense__status").get()
    if Status.REJECTED in statuses:
        raise UserError(f"{entry} was rejected. Choose another meaning, or accept it in the lexicon first.")
    if confirming and (doubt := next((s for s in statuses if s in (Status.DISPUTED, Status.AMBIGUOUS)), "")):
        raise UserError(f"{entry} is {doubt}. Gloss this word only, or accept it in the lexicon first.")


def _replace(analysis: WordAnalysis) -> Sequence[WordAnalysis]:
    """People's analyses of the same letters, whose place it takes. It keeps the id of the same word's.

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
    return earlier


def _of_sense(edit: Edit, form: _Form, uuid: UUID) -> Entry:
    """The form becomes one of the sense's, if it is not yet."""
    if not (sense := edit.project.senses.filter(uuid=uuid).exclude(face=None).first()):
        raise UserError("That sense has been merged or removed meanwhile. Please choose again.")
    claims = {
        entry: (entry.status != Status.REJECTED, entry.form == form.typed, entry.pk == sense.face_id)
        for entry in entries_of_word(edit.project, form.read).filter(sense=sense)
    }
    if entry := max(claims, key=claims.__getitem__, default=None):
        if entry.form == form.read != form.typed:
            entry = _restore_tones(edit, sense, entry, form)
        edit.set(entry, held=True)
        return entry
    entry = entry_for(edit.project, form=form.typed, gloss=sense.gloss)
    edit.hold([sense])
    bring_back(edit.project, [entry.pk])
    edit.set(entry, sense=sense, held=True, replaced_by=None)
    return entry


def _restore_tones(edit: Edit, sense: Sense, entry: Entry, form: _Form) -> Entry:
    """A run's word lacks them. It stays so if people have worked on it, or the toned pair is elsewhere."""
    lexeme, shown = sense.lexeme, in_dictionary(edit.project.entries.all())
    theirs = shown.filter(PINNED, sense__lexeme=lexeme, form=form.read, replaced_by=None)
    if theirs.exists() or shown.filter(form=form.typed, gloss__in=sense.entries.values("gloss")).exists():
        return entry
    correct_form(edit, sense, form.read, form.typed)
    if lexeme.citation == form.read:
        edit.set(lexeme, citation=form.typed, stem=lexeme.stem if lexeme.stem in form.typed else "")
    return Entry.objects.get(replaces=entry)


def _as_in_texts(edit: Edit, form: str, entry: Entry) -> Entry:
    """The texts' form of an entry that people write otherwise. It counts as corrected, so is not listed."""
    written = entry_for(edit.project, form=form, gloss=entry.definition, corrects=entry)
    bring_back(edit.project, [written.pk])
    edit.set(Entry.objects.filter(replaced_by=written), replaced_by=entry)
    edit.set(written, sense=entry.sense, held=True, replaced_by=entry)
    return written


def _with_gloss(edit: Edit, form: _Form, gloss: str) -> Entry:
    """A sense that the form has, or had until it was withdrawn, or else a new one of its lexeme."""
    same = edit.project.entries.in_use().filter(form__in=form, gloss=clean_gloss(gloss))
    bring_back(edit.project, list(same.values_list("pk", flat=True)))
    own = entries_of_word(edit.project, form.read).exclude(sense__face=None).select_related("sense")
    for each in sorted(own.order_by("sense"), key=lambda each: each.form != form.typed):
        if each.sense and clean_gloss(each.sense.gloss) == clean_gloss(gloss):
            return _of_sense(edit, form, each.sense.uuid)
    entry = entry_for(edit.project, form=form.typed, gloss=gloss)
    lexeme = edit.project.lexemes.filter(form=form.typed).order_by("homonym", "id").first()
    if not lexeme:
        lexeme = vacant_lexeme(edit.project, form.typed)
        edit.set(lexeme, merged_into=None)
    edit.set(entry, sense=None, replaced_by=None)
    edit.set(entry, sense=vacant_sense(entry, lexeme), held=True)
    return entry
