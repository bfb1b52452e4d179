"""What a model hands back."""

from dataclasses import dataclass, field
from typing import NamedTuple

from induction.arrays import Flags, Floats, Ints


class Candidate(NamedTuple):
    form: str
    gloss: str  # one or more translation words, apart by spaces
    length: int  # of the form, in phonemes
    frequency: float  # how often the pair is linked; a mean where there are several samples
    score: float  # the model's own ranking; comparable within one run only
    confidence: float  # 0 to 1, before any calibration on judgments


@dataclass(frozen=True)
class Analysis:
    cuts: Flags  # [N], the phoneme begins a word; true at each sentence's start
    links: Ints  # int32[L, 3] of (sentence, word, translation position), sorted, each counted from 0
    candidates: list[Candidate]  # best first, before the lexicon's filters
    trace: list[float] = field(default_factory=list)  # log-likelihood after each sweep or iteration
    doubt: Floats | None = None  # [S], how much a hand segmentation of the sentence would teach
