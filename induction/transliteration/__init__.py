"""Learn to write forms in another spelling, by Bayesian co-segmentation (Finch and Sumita 2010)."""

from induction.transliteration.pairs import prepare_pairs
from induction.transliteration.segments import Correspondence
from induction.transliteration.transliterator import Spelling, Transliterator, learn

__all__ = ["Correspondence", "Spelling", "Transliterator", "learn", "prepare_pairs"]
