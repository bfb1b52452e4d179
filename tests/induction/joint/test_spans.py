from itertools import pairwise, product

import numpy as np
import pytest

from induction.arrays import sigmoid, word_edges
from induction.corpus import CUT, FREE, JOIN, Sentence, encode
from induction.models.joint.constants import Spans
from induction.models.joint.spans import best_cuts, open_spans, reconsider
from induction.models.joint.state import new_text


def text_of(*sentences):
    return new_text(encode(sentences), 16)


@pytest.mark.parametrize("seed", range(5))
def test_the_best_cuts_are_the_best_of_all(seed):
    random = np.random.default_rng(seed)
    text = text_of(Sentence("abcab"), Sentence("cab"))
    lattice = open_spans(text, np.full(8, 0.5))
    logits = random.normal(size=len(lattice.starts))
    worth = dict(zip(zip(*lattice[:2], strict=True), sigmoid(logits) - Spans.COST, strict=True))

    def total(cuts):
        return sum(worth[span] for span in pairwise(word_edges(np.array(cuts))))

    every = product(*([True] if gap == CUT else [True, False] for gap in text.gaps))
    assert tuple(best_cuts(lattice, logits)) == max(every, key=total)


def test_given_cuts_stay_and_a_long_doubtful_word_has_a_path():
    text = text_of(Sentence("abab", cuts=[1], segmented=True), Sentence("ab" * 100, cuts=[3]))
    belief = np.where(text.gaps == FREE, 0.45, text.gaps == CUT)
    cuts = reconsider(text, belief, belief) > 0.5
    assert cuts[text.gaps == CUT].all()
    assert not cuts[text.gaps == JOIN].any()


def test_a_string_that_is_a_word_elsewhere_is_not_cut_on_a_slight_doubt():
    text = text_of(*(Sentence(word + "tomi") for word in ["ka", "lu", "se", "po", "ni", "ra"]))
    belief = np.tile([1, 0.01, 0.99, 0.01, 0.01, 0.01], 6)
    belief[4] = 0.52
    assert np.flatnonzero(reconsider(text, belief, belief)[:6] > 0.5).tolist() == [0, 2]
