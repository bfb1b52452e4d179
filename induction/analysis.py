"""What a model hands back."""

from dataclasses import dataclass, field
from typing import NamedTuple

from induction.arrays import Flags, Floats, Ints
from induction.corpus import spell


class Candidate(NamedTuple):
    form: str
    gloss: str  # one or more translation words, apart by spaces
    length: int  # of the form, in phonemes
    frequency: float  # how often the pair is linked; a mean where there are several samples
    score: float  # the model's own ranking; comparable within one run only
    confidence: float  # 0 to 1, before any calibration on judgments


class Slip(NamedTuple):
    """Phonemes `start:end` of a sentence, which were probably meant as `reading`."""

    sentence: int
    start: int
    end: int
    reading: tuple[str, ...]
    gloss: str  # a word of the sentence's translation
    probability: float


@dataclass(frozen=True)
class Analysis:
    cuts: Flags  # [N], the phoneme begins a word; true at each sentence's start
    links: Ints  # int32[L, 3] of (sentence, word, translation position), sorted, each counted from 0
    candidates: list[Candidate]  # best first, before the lexicon's filters
    trace: list[float] = field(default_factory=list)  # log-likelihood after each sweep or iteration
    doubt: Floats | None = None  # [S], how much a hand segmentation of the sentence would teach
    slips: list[Slip] = field(default_factory=list)  # the likeliest first; none overlap
    # By (sentence, word), the form of each word that the candidates spell otherwise than the text does.
    readings: dict[tuple[int, int], tuple[str, ...]] = field(default_factory=dict)

    def as_read(self, words: list[list[str]]) -> list[list[str]]:
        """Each sentence's words as the candidates spell them, given them as typed."""
        read = [*map(list, words)] if self.readings else words
        for (sentence, word), phonemes in self.readings.items():
            read[sentence][word] = spell(phonemes)
        return read
