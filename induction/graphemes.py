"""Sentences as letters instead of phonemes, the contrast that Godard et al. (2016) draw."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain, zip_longest

import regex

from induction.corpus import Pair, Sentence
from induction.reading import detect_reading
from induction.transcription import Transcriber


def in_graphemes(sentences: Sequence[Sentence], spellings: Sequence[str] = ()) -> list[Sentence]:
    """A sentence's spelling, with the word breaks that it has, or else its transcription's letters."""
    transcriber = Transcriber(detect_reading([*filter(None, spellings)]))

    def convert(sentence: Sentence, spelling: str | None) -> Sentence:
        written = transcriber.sentence(spelling) if spelling else sentence
        source = written if written.phonemes else sentence
        pieces = [*map(_letters, source.phonemes)]
        starts = [0, *accumulate(map(len, pieces))]
        cuts = [starts[cut] for cut in source.cuts]
        letters = [*chain.from_iterable(pieces)]
        return sentence._replace(phonemes=letters, cuts=cuts, segmented=source.segmented)

    return [convert(*both) for both in zip_longest(sentences, spellings)]


def pair_in_graphemes(pair: Pair) -> Pair:
    return pair._replace(phonemes=tuple(chain.from_iterable(map(_letters, pair.phonemes))))


@lru_cache(4096)
def _letters(phoneme: str) -> list[str]:
    """Each with its accents."""
    return regex.findall(r"\X", phoneme)
