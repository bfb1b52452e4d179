"""Learn to write forms in another spelling, by Bayesian co-segmentation (Finch and Sumita 2010).

    model = learn(prepare_pairs([(["t͡ʃ", "a", "k", "i"], "Chaqui"), (["k", "a", "t͡ʃ", "i"], "cachi")]))
    model.spell(["t͡ʃ", "i"], n=3)

The decoder is not the poster's phrase table. Probabilities are shares of the beam, and run high on irregular
data.
"""

from induction.transliteration.pairs import prepare_pairs
from induction.transliteration.segments import Correspondence
from induction.transliteration.transliterator import Spelling, Transliterator, learn

__all__ = ["Correspondence", "Spelling", "Transliterator", "learn", "prepare_pairs"]
