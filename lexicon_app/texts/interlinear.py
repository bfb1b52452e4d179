"""Utterances as words with glosses beneath, by the linguist's cuts or else a run's."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from induction.corpus import spell
from induction.translations import translation_words
from lexicon_app.formats.placing import covers, with_edges
from lexicon_app.models import Parse, Project, Utterance, WordAnalysis
from lexicon_app.texts.analyses import analyses_of, fitted
from lexicon_app.texts.hand_cuts import run_cuts
from lexicon_app.texts.meanings import Gloss, Meanings
from lexicon_app.texts.transcribers import Transcribers


class Word(NamedTuple):
    form: str
    places: Sequence[int] = ()  # in the translation
    linked: str = ""  # the words at those places
    lemma: str = ""  # the run's gloss
    meaning: Gloss = Gloss()
    analyses: Sequence[WordAnalysis] = ()  # a person's first, then its file's
    whole: bool = True  # or else a stretch that is not cut into words yet

    @property
    def gloss(self) -> str:
        return self.meaning.text

    @property
    def uploaded(self) -> WordAnalysis | None:
        return next(
            (analysis for analysis in self.analyses if analysis.uploaded and not analysis.language), None
        )


class Line(NamedTuple):
    utterance: Utterance
    words: list[Word]  # empty until the utterance is cut


def lines(
    project: Project, utterances: Sequence[Utterance], transcribers: Transcribers, *, partly: bool = False
) -> list[Line]:
    parses = Parse.objects.filter(run=project.current_run_id or 0, utterance__in=utterances)
    by_utterance = {parse.utterance_id: parse for parse in parses}
    analyses = analyses_of(utterances)
    cut = [
        cut_line(each, by_utterance.get(each.pk), transcribers, analyses[each.pk], partly=partly)
        for each in utterances
    ]
    meanings = Meanings(project, {word.form for line in cut for word in line.words})
    return [glossed(line, meanings) for line in cut]


def glossed(line: Line, meanings: Meanings) -> Line:
    words = [
        word._replace(meaning=meanings.of(word.form, word.lemma, word.linked, word.analyses, toned))
        for word, toned in zip(line.words, typed_tones(line, meanings), strict=True)
    ]
    return Line(line.utterance, words)


def typed_tones(line: Line, meanings: Meanings) -> list[str]:
    """Each word with its tones, where those are ignored and could tell entries apart. Otherwise empty."""
    forms = [word.form for word in line.words]
    if meanings.toned_forms.isdisjoint(forms) or len(
        typed := typed_words(line, meanings.transcribers)
    ) != len(forms):
        return [""] * len(forms)
    read = meanings.transcribers.toned[line.utterance.corpus_id].typed
    toned = [spell(read(word)) for word in typed]
    if toned == forms:  # the sentence may just not mark them
        return [form if meanings.with_tones(form, form) else "" for form in forms]
    return toned


def cut_line(
    utterance: Utterance,
    parse: Parse | None,
    transcribers: Transcribers,
    analyses: Sequence[WordAnalysis] = (),
    *,
    partly: bool = False,
) -> Line:
    """With the run's guesses and the analyses that fit, and no meanings yet.

    With `partly`, a sentence that is not cut yet comes as its analysed words and the stretches between.
    """
    words = parsed_words(parse, utterance.translation) if parse else []
    if words and utterance.valid_cuts is None and not analyses:
        return Line(utterance, words)
    sentence, transcriber = transcribers.sentence(utterance), transcribers[utterance.corpus_id]
    text, size = utterance.transcription, len(sentence.phonemes)
    placed = transcriber.placed(text, utterance.valid_cuts) if analyses else []
    analysed = fitted(analyses, text, sentence, placed, transcribers.corpus(utterance.corpus_id))
    proposed = run_cuts(transcriber, sentence.phonemes, [word.form for word in words]) if words else None
    cuts = sentence.cuts if sentence.segmented else proposed
    whole = cuts is not None or covers(analysed, size)
    if not whole and not (partly and analysed):
        return Line(utterance, words)
    stretches = list(
        pairwise([0, *with_edges(sentence.cuts if cuts is None else cuts, analysed, size), size])
    )
    forms = [spell(sentence.phonemes[first:end]) for first, end in stretches]
    # A word keeps the run's gloss where the linguist's cuts leave it as it was.
    guessed = {}
    if proposed is not None and len(proposed) + 1 == len(words):
        guessed = dict(zip(pairwise([0, *proposed, size]), words, strict=True))
    return Line(
        utterance,
        [
            guessed.get(stretch, Word(form))._replace(
                form=form, analyses=analysed.get(stretch, ()), whole=whole or stretch in analysed
            )
            for form, stretch in zip(forms, stretches, strict=True)
        ],
    )


def parsed_words(parse: Parse, translation: str) -> list[Word]:
    tokens, forms = translation_words(translation), parse.words.split()
    places: list[list[int]] = [[] for _ in forms]
    for word, place in parse.pairs:
        places[word].append(place)
    linked = [
        tokens[own[0]] if len(own) == 1 else " ".join({tokens[place]: None for place in own})
        for own in places
    ]
    lemmas = [*parse.glosses.split("\t"), *[""] * len(forms)]
    return list(map(Word, forms, places, linked, lemmas))


def typed_words(line: Line, transcribers: Transcribers) -> list[str]:
    """Each word with its capitals and punctuation. A sentence that is not cut yet comes in its own pieces."""
    text, forms = line.utterance.transcription, [word.form for word in line.words]
    transcriber, marked = transcribers[line.utterance.corpus_id], line.utterance.valid_cuts
    if "".join(forms) == text.replace(" ", ""):
        return forms
    known = transcriber.sentence(text, hand_cuts=marked)
    cuts = run_cuts(transcriber, known.phonemes, forms) if forms else known.cuts
    if known.segmented and list(cuts) == list(known.cuts) and len(text.split()) == len(cuts) + 1:
        return text.split()
    return transcriber.slices(text, cuts, marked, gap=" ")


def present_forms(line: Line, transcribers: Transcribers) -> list[str]:
    """Its words as phonemes are read now. A run's stay as it spelt them, unless a person has cut them."""
    forms, phonemes = [word.form for word in line.words], transcribers.sentence(line.utterance).phonemes
    if not (forms and phonemes) or "".join(forms) == spell(phonemes):
        return forms
    cuts = run_cuts(transcribers[line.utterance.corpus_id], phonemes, forms)
    read = [spell(phonemes[first:end]) for first, end in pairwise([0, *cuts, len(phonemes)])]
    return read if len(read) == len(forms) else forms
