"""A text as its page shows it: words that can be picked for glossing, and how much is done."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from django.db.models import F

from induction.corpus import spell
from induction.lengths import is_too_long
from lexicon_app.formats.placing import with_edges
from lexicon_app.models import Corpus, Project, Utterance, WordAnalysis
from lexicon_app.storage.cache import cached
from lexicon_app.texts.analyses import analyses_of, fitted, span_of
from lexicon_app.texts.hand_cuts import run_cuts
from lexicon_app.texts.interlinear import Line, Word, glossed, lines
from lexicon_app.texts.meanings import Meanings, Source
from lexicon_app.texts.spotting import Spotter
from lexicon_app.texts.transcribers import Transcribers

_COUNTED = 300  # sentences; a longer text's progress is that of an even sample


class Piece(NamedTuple):
    word: Word
    start: int = 0
    text: str = ""  # as typed; empty where it is not known to be one word

    @property
    def choice(self) -> WordAnalysis | None:
        return next((analysis for analysis in self.word.analyses if not analysis.uploaded), None)


class Passage(NamedTuple):
    utterance: Utterance
    pieces: list[Piece]
    outdated: list[WordAnalysis]


class Progress(NamedTuple):
    done: int  # words
    words: int
    uncut: int  # sentences
    share: float  # of the text's length
    sampled: bool


def passages(project: Project, utterances: Sequence[Utterance], transcribers: Transcribers) -> list[Passage]:
    found, analyses = lines(project, utterances, transcribers), analyses_of(utterances)

    def is_cut(line: Line) -> bool:
        """A run that read the text otherwise leaves no place for people's glosses."""
        if analyses[line.utterance.pk] and not any(word.analyses for word in line.words):
            return any(piece.text for piece in _pieces(line, transcribers))
        return bool(line.words)

    if uncut := [line.utterance for line in found if not is_cut(line)]:
        spotted = _spotted(project, uncut, transcribers, analyses)
        found = [spotted.get(line.utterance.pk, line) for line in found]
    shown = []
    for line in found:
        fitting = [analysis for word in line.words for analysis in word.analyses]
        outdated = [analysis for analysis in analyses[line.utterance.pk] if analysis not in fitting]
        shown.append(Passage(line.utterance, _pieces(line, transcribers), outdated))
    return shown


def progress(corpus: Corpus, transcribers: Transcribers) -> Progress:
    count = partial(_progress, corpus, transcribers)
    return cached(corpus.project, f"glossed-{corpus.pk}", count, until="stamp")


def _progress(corpus: Corpus, transcribers: Transcribers) -> Progress:
    project, step = corpus.project, -(-corpus.size // _COUNTED) or 1
    visible = Utterance.objects.visible(project).filter(corpus=corpus)
    found = lines(project, list(visible.alias(rest=F("position") % step).filter(rest=0)), transcribers)
    # A sentence that is only a remark has nothing to cut.
    found = [line for line in found if line.words or transcribers.sentence(line.utterance).phonemes]
    words = [word for line in found for word in line.words]
    done, cut = sum(word.meaning.sure for word in words), sum(bool(line.words) for line in found)
    share = done / len(words) * cut / len(found) if words else 0
    return Progress(done, len(words), len(found) - cut, share, sampled=step > 1)


def _spotted(
    project: Project,
    utterances: Sequence[Utterance],
    transcribers: Transcribers,
    analyses: dict[int, list[WordAnalysis]],
) -> dict[int, Line]:
    spotter = Spotter.of(project)
    found = [_spot(utterance, spotter, transcribers, analyses[utterance.pk]) for utterance in utterances]
    meanings = Meanings(project, {word.form for line in found for word in line.words})
    return {
        line.utterance.pk: Line(line.utterance, list(map(_doubted, glossed(line, meanings).words)))
        for line in found
    }


def _spot(
    utterance: Utterance, spotter: Spotter, transcribers: Transcribers, analyses: Sequence[WordAnalysis]
) -> Line:
    sentence, text = transcribers.sentence(utterance), utterance.transcription
    if is_too_long(sentence):
        return Line(utterance, [])
    corpus = transcribers.corpus(utterance.corpus_id)
    analysed = fitted(analyses, text, sentence, transcribers[corpus.pk].placed(text), corpus)
    size = len(sentence.phonemes)
    stretches = [*analysed, *spotter.spot(sentence, analysed)]
    edges = pairwise([0, *with_edges(sentence.cuts, stretches, size), size]) if size else ()
    forms = {stretch: spell(sentence.phonemes[slice(*stretch)]) for stretch in edges}
    words = [
        Word(form, analyses=analysed.get(stretch, ()), whole=stretch in analysed or form in spotter.glosses)
        for stretch, form in forms.items()
    ]
    return Line(utterance, words if any(word.whole for word in words) else [])


def _doubted(word: Word) -> Word:
    """Where its edges are a guess, so is its meaning."""
    if word.analyses or not word.meaning.sure:
        return word
    return word._replace(meaning=word.meaning._replace(source=Source.LEXEME))


def _pieces(line: Line, transcribers: Transcribers) -> list[Piece]:
    utterance, transcriber = line.utterance, transcribers[line.utterance.corpus_id]
    text = utterance.transcription
    placed = transcriber.placed(text, utterance.valid_cuts) if line.words else []
    cuts = run_cuts(transcriber, [phoneme.symbol for phoneme in placed], [word.form for word in line.words])
    if not placed or len(cuts) + 1 != len(line.words):
        return [Piece(word) for word in line.words]
    spans = [span_of(placed[first:end]) for first, end in pairwise([0, *cuts, len(placed)])]
    return [
        Piece(word, start, text[start:end] if word.whole else "")
        for word, (start, end) in zip(line.words, spans, strict=True)
    ]
