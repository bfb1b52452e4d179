"""Utterances as words with glosses beneath, by the linguist's cuts or else a run's."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from induction.corpus import spell
from induction.translations import translation_words
from lexicon_app.models import Parse, Utterance
from lexicon_app.texts.transcribers import Transcribers


class Word(NamedTuple):
    form: str
    places: list[int]  # in the translation
    gloss: str


class Line(NamedTuple):
    utterance: Utterance
    words: list[Word]  # empty until the utterance is cut


def lines(run_id: int | None, utterances: Sequence[Utterance], transcribers: Transcribers) -> list[Line]:
    parses = {
        parse.utterance_id: parse for parse in Parse.objects.filter(run=run_id or 0, utterance__in=utterances)
    }
    return [line(utterance, parses.get(utterance.pk), transcribers) for utterance in utterances]


def line(utterance: Utterance, parse: Parse | None, transcribers: Transcribers) -> Line:
    words = parsed_words(parse, utterance.translation) if parse else []
    if words and utterance.valid_cuts is None:
        return Line(utterance, words)
    phonemes, _, cuts, segmented = transcribers.sentence(utterance)
    if not segmented:
        return Line(utterance, [])
    # A word keeps the run's gloss where the linguist's cuts leave it as it was.
    glossed = {
        (start, word.form): word
        for start, word in zip(_starts([word.form for word in words]), words, strict=False)
    }
    forms = [spell(phonemes[start:end]) for start, end in pairwise([0, *cuts, len(phonemes)])]
    return Line(
        utterance,
        [glossed.get(key, Word(key[1], [], "")) for key in zip(_starts(forms), forms, strict=False)],
    )


def parsed_words(parse: Parse, translation: str) -> list[Word]:
    tokens = translation_words(translation)
    forms = parse.words.split()
    places: list[list[int]] = [[] for _ in forms]
    for word, place in parse.pairs:
        places[word].append(place)
    return [
        Word(form, linked, " ".join(dict.fromkeys(tokens[place] for place in linked)))
        for form, linked in zip(forms, places, strict=True)
    ]


def _starts(forms: Sequence[str]) -> list[int]:
    return [0, *accumulate(map(len, forms))]
