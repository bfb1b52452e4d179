import numpy as np

from induction.arrays import offsets
from induction.control import Control
from induction.transliteration.network import score_words, train_network


def test_the_network_learns_a_rule_that_looks_five_symbols_ahead():
    words = np.random.default_rng(0).integers(4, size=(3000, 6))
    segments = 2 * words
    segments[:, 0] += words[:, 5] == words[:, 1]
    starts = offsets([6] * 2500)
    network = train_network(
        words[:2500].ravel(), starts, segments[:2500].ravel(), offsets([2] * 4), Control()
    )
    scores = score_words(network, words[2500:].ravel(), starts[:501], segments[2500:].ravel())
    assert (np.exp(scores) > 0.5).mean() > 0.97
