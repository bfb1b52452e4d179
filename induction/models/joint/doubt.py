"""Which sentences the linguist should segment next."""

import numpy as np

from induction.arrays import Floats
from induction.corpus import FREE
from induction.models.joint.state import Text
from induction.models.joint.words import window_keys

_SURE, _W, _POW, _LEN = 0.1, 2, 0.5, 0.5


def sentence_doubt(text: Text, boundaries: Floats) -> Floats:
    """How much each sentence would teach for its length; 0 if it is segmented.

    Gaps with the same phonemes around them ask the same question. A question is worth more the more often
    it is in doubt, and nothing once it is answered or a better sentence asks it.
    """
    free, lengths = text.gaps == FREE, np.diff(text.starts)
    questions, sentence = (
        window_keys(text.forms, text.starts, _W, _W),
        np.repeat(np.arange(len(lengths)), lengths),
    )
    # Even a sure cut may go against the linguist's conventions.
    unsure = free * boundaries * (1 + _SURE - boundaries)
    worth = np.bincount(questions, unsure) ** _POW
    worth[questions[~free]] = worth[0] = 0
    effort = lengths**_LEN
    alone = np.bincount(sentence, worth[questions]) / effort
    order = np.argsort(-alone[sentence], kind="stable")
    asked, first = np.unique(questions[order], return_index=True)
    return (
        np.bincount(sentence[order[first]], worth[asked], len(lengths)) + np.bincount(sentence, unsure) * 0.01
    ) / effort
