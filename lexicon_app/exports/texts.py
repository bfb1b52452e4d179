"""A project's utterances, cut and glossed, as the writers take them."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from induction.transcription import Transcriber
from induction.translations import translation_words
from lexicon_app.errors import NothingToExport
from lexicon_app.formats.writers import content
from lexicon_app.lexicon.selection import select_senses
from lexicon_app.models import Parse, Project, Utterance
from lexicon_app.storage.cache import cached
from lexicon_app.texts.analyses import analyses_of
from lexicon_app.texts.interlinear import Line, Word, cut_line, present_forms, typed_tones, typed_words
from lexicon_app.texts.meanings import Gloss, Meanings, Source
from lexicon_app.texts.transcribers import Transcribers
from lexicon_app.texts.voices import Pseudonyms

_NOTHING_CUT = "No text has been cut into words yet. Start a run first."


class Analysed(NamedTuple):
    utterance: Utterance
    line: content.Utterance
    sources: list[Source | None]  # of each word's gloss; empty until the sentence is cut


def analysed(
    project: Project, filters: dict[str, Any] | None = None, *, uncut: bool = False
) -> list[Analysed]:
    """`filters` choose the senses to gloss with. With `uncut`, an uncut sentence comes too.

    It is one word, or is cut only around the words that are glossed.
    """
    transcribers, public, meanings = Transcribers(project), Pseudonyms(project), Meanings(project)
    chosen = set(select_senses(project, **filters).values_list("id", flat=True)) if filters else None
    divided = cache(Transcriber.word)

    @cache
    def glossed(form: str, gloss: Gloss, transcriber: Transcriber) -> content.Word:
        kept = chosen is None or gloss.sense in chosen
        phonemes = divided(transcriber, form) or (form,)
        return content.Word(phonemes, gloss.text if kept else "", kept and gloss.approved)

    utterances = []
    for line in _lines(project, transcribers, senses=True, partly=uncut):
        utterance, transcriber = line.utterance, transcribers[line.utterance.corpus_id]
        words = line.words or [Word(_whole(utterance.transcription, transcriber) if uncut else "")]
        if not any(word.form for word in words):
            continue
        glosses = [
            meanings.of(word.form, word.lemma, word.linked, word.analyses, toned) if word.whole else Gloss()
            for word, toned in zip(words, typed_tones(Line(utterance, words), meanings), strict=True)
        ]
        forms = present_forms(line, transcribers) or [word.form for word in words]
        kept = [glossed(form, gloss, transcriber) for form, gloss in zip(forms, glosses, strict=True)]
        typed = typed_words(line, transcribers) if uncut else []
        written = content.Utterance(
            words=kept,
            translation=utterance.translation,
            other_translations=utterance.others,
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
            typed="" if typed == forms else " ".join(typed),
            title=public.title(utterance),
        )
        utterances.append(
            Analysed(utterance, written, [gloss.source for gloss in glosses] if line.words else [])
        )
    if not utterances:
        raise NothingToExport(_NOTHING_CUT)
    return utterances


def analysed_utterances(
    project: Project, filters: dict[str, Any] | None = None, *, uncut: bool = False
) -> list[content.Utterance]:
    return [each.line for each in analysed(project, filters, uncut=uncut)]


def word_counts(project: Project) -> Counter[tuple[str, ...]]:
    """Of the words of `analysed`, by their phonemes."""
    transcribers = Transcribers(project)
    forms = Counter(
        (form, line.utterance.corpus_id)
        for line in _lines(project, transcribers, senses=False)
        if any(word.form for word in line.words)
        for form in present_forms(line, transcribers)
    )
    if not forms:
        raise NothingToExport(_NOTHING_CUT)
    counts: Counter[tuple[str, ...]] = Counter()
    for (form, corpus), count in forms.items():
        counts[transcribers[corpus].word(form) or (form,)] += count
    return counts


def has_uncut_sentences(project: Project) -> bool:
    """That have neither spaces, hand cuts, analyses nor a run's words."""
    unspaced = [corpus.pk for corpus in project.corpora.defer("skipped") if corpus.spacing != "words"]
    parsed = Parse.objects.filter(run=project.current_run_id or 0).exclude(words="").values("utterance")
    waiting = Utterance.objects.visible(project).filter(
        corpus__in=unspaced, hand_cuts__isnull=True, analyses=None
    )
    return cached(project, f"uncut-{project.current_run_id}", waiting.exclude(pk__in=parsed).exists)


def _lines(
    project: Project, transcribers: Transcribers, *, senses: bool, partly: bool = False
) -> Iterator[Line]:
    parses = {parse.utterance_id: parse for parse in Parse.objects.filter(run=project.current_run_id or 0)}
    analyses = analyses_of(Utterance.objects.visible(project), senses=senses)
    for utterance in Utterance.objects.visible(project):
        yield cut_line(
            utterance, parses.get(utterance.pk), transcribers, analyses.get(utterance.pk, ()), partly=partly
        )


def _whole(text: str, transcriber: Transcriber) -> str:
    """A sentence that is only a remark has no phonemes, and stays in its text even so."""
    return "".join(transcriber.phonemes(text) or text.split())
