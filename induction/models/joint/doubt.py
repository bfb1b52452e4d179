"""Which sentences the linguist should segment next."""

import numpy as np

from induction.arrays import Floats
from induction.corpus import FREE, JOIN
from induction.models.joint.constants import Doubt
from induction.models.joint.state import Text
from induction.models.joint.words import neighbours, span_keys


def sentence_doubt(text: Text, boundaries: Floats) -> Floats:
    """How much each sentence would teach for the effort; 0 if it is segmented.

    An uncertain gap is worth more the commoner the words beside it are, and less once they have been taught.
    """
    gaps, (starts, ends) = np.arange(len(boundaries)), neighbours(boundaries > 0.5)
    worth = np.zeros(len(gaps))
    for keys in span_keys(text.forms, starts, gaps), span_keys(text.forms, gaps, ends):
        by_word = np.bincount(keys) ** Doubt.POWER / (1 + np.bincount(keys, text.gaps == JOIN))
        worth += np.where(keys, by_word[keys], 1)
    worth *= (text.gaps == FREE) * boundaries * (1 + Doubt.CONVENTION - boundaries)
    return np.add.reduceat(worth, text.starts[:-1]) / (np.diff(text.starts) + Doubt.OVERHEAD)
