import random

import numpy as np
import pytest

from benchmarks.orthographies import ORTHOGRAPHIES
from induction.loans import loan_probabilities


def entries(orthography, loans):
    """2,000 entries, the first of them loans. The other glosses look just like theirs."""
    words = [pair for pair in ORTHOGRAPHIES[orthography].pairs(9000, 0) if 4 <= len(pair[0]) <= 8][:4000]
    random.Random(0).shuffle(words)
    return [(words[i][0], words[i if i < loans else i + 2000][1], 0.5) for i in range(2000)]


@pytest.mark.parametrize("orthography", ["iberian", "cyrillic"])
def test_planted_loans_are_found_in_any_script(orthography):
    flagged = np.array(loan_probabilities(entries(orthography, 120))) > 0.5
    assert flagged[:120].mean() > 0.9
    assert flagged[120:].mean() < 0.01


@pytest.mark.parametrize("orthography", ["iberian", "cyrillic"])
def test_a_lexicon_without_loans_has_next_to_none_flagged(orthography):
    assert (np.array(loan_probabilities(entries(orthography, 0))) > 0.5).sum() <= 4


def test_tone_and_an_affix_do_not_hide_a_name():
    names = [(list("ibárá"), "ibara", 0.1), (list("salomenes"), "Salomé", 0.1)]
    assert min(loan_probabilities([*names, *entries("iberian", 40)])[:2]) > 0.9


def test_entries_too_short_or_long_to_judge_get_zero():
    assert loan_probabilities([]) == []
    odd = [(["a"], "a", 1.0), (list("tres"), "3", 1.0), (list("ab" * 50), "ab" * 50, 1.0), ([], "", 0.0)]
    assert loan_probabilities(odd) == [0, 0, 0, 0]
    assert loan_probabilities([*odd, (list("kopi"), "kopi", 1.0)])[:4] == [0, 0, 0, 0]
