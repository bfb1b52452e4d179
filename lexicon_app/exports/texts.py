"""A project's utterances, cut and glossed, as the writers take them."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from induction.errors import InductionError
from induction.transcription import Transcriber
from induction.translations import translation_words
from lexicon_app.errors import UserError
from lexicon_app.formats.writers import content
from lexicon_app.lexicon.selection import select_entries
from lexicon_app.models import Entry, Parse, Project, Utterance
from lexicon_app.texts.interlinear import Word, line
from lexicon_app.texts.transcribers import Transcribers
from lexicon_app.texts.voices import Pseudonyms


def analysed_utterances(
    project: Project, filters: dict[str, Any] | None = None, *, uncut: bool = False
) -> list[content.Utterance]:
    """`filters` choose the glosses to keep. With `uncut`, a sentence with no words yet comes as one word."""
    transcribers, public, glossed = Transcribers(project), Pseudonyms(project), _glosser(project, filters)
    parses = {parse.utterance_id: parse for parse in Parse.objects.filter(run=project.current_run_id or 0)}
    utterances = []
    for utterance in Utterance.objects.visible(project):
        transcriber = transcribers[utterance.corpus_id]
        words = line(utterance, parses.get(utterance.pk), transcribers).words
        if not words and uncut:
            words = [Word("".join(transcriber.phonemes(utterance.transcription)), [], "")]
        if not any(word.form for word in words):
            continue
        kept = [glossed(word.form, word.gloss, transcriber) for word in words]
        utterances.append(
            content.Utterance(
                words=kept,
                translation=utterance.translation,
                tokens=translation_words(utterance.translation),
                links=[
                    (number, place)
                    for number, word in enumerate(words)
                    if kept[number].gloss
                    for place in word.places
                ],
                source_id=public.source_id(utterance),
                speaker=public.voice(utterance),
                start_ms=utterance.start_ms,
                end_ms=utterance.end_ms,
                recording=public.recording(utterance),
                typed=_as_typed(utterance.transcription, [word.form for word in words], transcriber)
                if uncut
                else "",
                title=public.title(utterance),
            )
        )
    if not utterances:
        raise UserError("No text has been cut into words yet. Start a run first.")
    return utterances


def _glosser(
    project: Project, filters: dict[str, Any] | None
) -> Callable[[str, str, Transcriber], content.Word]:
    """Gives a word the gloss that people settled on, or none where that is rejected or not chosen."""
    decided = project.entries.exclude(status=Entry.Status.UNJUDGED, merged_into=None, wording="")
    entries = {
        (entry.form, entry.gloss): entry.merged_into or entry
        for entry in decided.select_related("merged_into")
    }
    chosen = set(select_entries(project, **filters).values_list("form", "gloss")) if filters else None

    @cache
    def glossed(form: str, gloss: str, transcriber: Transcriber) -> content.Word:
        entry = entries.get((form, gloss)) or Entry(form=form, gloss=gloss)
        kept = (
            entry.status != Entry.Status.REJECTED if chosen is None else (entry.form, entry.gloss) in chosen
        )
        phonemes = transcriber.word(form) or (form,)
        return content.Word(
            phonemes, entry.definition if kept else "", entry.status == Entry.Status.CONFIRMED
        )

    return glossed


def _as_typed(text: str, forms: Sequence[str], transcriber: Transcriber) -> str:
    if "".join(forms) == text.replace(" ", ""):
        return ""
    if transcriber.sentence(text).segmented:
        return text
    try:
        return " ".join(transcriber.slices(text, transcriber.cuts(transcriber.phonemes(text), forms)))
    except InductionError:
        return text  # the inventory has changed since the run
