"""A project's utterances, cut and glossed, as the writers take them."""

from functools import cache
from typing import Any

from induction.transcription import Transcriber
from induction.translations import translation_words
from lexicon_app.errors import NothingToExport
from lexicon_app.formats.writers import content
from lexicon_app.lexicon.selection import select_senses
from lexicon_app.models import Parse, Project, Utterance
from lexicon_app.texts.analyses import analyses_of
from lexicon_app.texts.interlinear import Word, cut_line, typed_words
from lexicon_app.texts.meanings import Gloss, Meanings
from lexicon_app.texts.transcribers import Transcribers
from lexicon_app.texts.voices import Pseudonyms


def analysed_utterances(
    project: Project, filters: dict[str, Any] | None = None, *, uncut: bool = False
) -> list[content.Utterance]:
    """`filters` choose the senses to gloss with. With `uncut`, an uncut sentence comes as one word."""
    transcribers, public, meanings = Transcribers(project), Pseudonyms(project), Meanings(project)
    chosen = set(select_senses(project, **filters).values_list("id", flat=True)) if filters else None
    parses = {parse.utterance_id: parse for parse in Parse.objects.filter(run=project.current_run_id or 0)}

    @cache
    def glossed(form: str, gloss: Gloss, transcriber: Transcriber) -> content.Word:
        kept = chosen is None or gloss.sense in chosen
        phonemes = transcriber.word(form) or (form,)
        return content.Word(phonemes, gloss.text if kept else "", kept and gloss.approved)

    utterances, analyses = [], analyses_of(Utterance.objects.visible(project))
    for utterance in Utterance.objects.visible(project):
        transcriber = transcribers[utterance.corpus_id]
        line = cut_line(utterance, parses.get(utterance.pk), transcribers, analyses.get(utterance.pk, ()))
        words = line.words or [Word(_whole(utterance.transcription, transcriber) if uncut else "")]
        if not any(word.form for word in words):
            continue
        kept = [
            glossed(word.form, meanings.of(word.form, word.lemma, word.linked, word.analyses), transcriber)
            for word in words
        ]
        typed = typed_words(line, transcribers) if uncut else []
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
                typed="" if typed == [word.form for word in words] else " ".join(typed),
                title=public.title(utterance),
            )
        )
    if not utterances:
        raise NothingToExport("No text has been cut into words yet. Start a run first.")
    return utterances


def _whole(text: str, transcriber: Transcriber) -> str:
    """A sentence that is only a remark has no phonemes, and stays in its text even so."""
    return "".join(transcriber.phonemes(text) or text.split())
