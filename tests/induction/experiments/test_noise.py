from collections import Counter

import numpy as np
import pytest

from induction.errors import InductionError
from induction.experiments.noise import mishear, own_rate
from tests.induction.planted import plant

ROWS = [sentence.phonemes for sentence in plant(sentences=800).sentences]
SPOKEN = sum(map(len, ROWS))


def hear(rate, confusions=None, rows=ROWS, seed=0):
    return mishear(rows, rate, np.random.default_rng(seed), confusions)


def test_the_three_kinds_of_error_share_the_rate():
    heard, kinds = hear(0.24), Counter()
    for row, (phonemes, sources, _) in zip(ROWS, heard, strict=True):
        assert sources == sorted(sources)
        kinds["deleted"] += len(row) - len(set(sources))
        kinds["inserted"] += len(sources) - len(set(sources))
        first = dict(zip(sources[::-1], phonemes[::-1], strict=True))
        kinds["changed"] += sum(row[source] != phoneme for source, phoneme in first.items())
    assert [count / SPOKEN for count in kinds.values()] == pytest.approx([0.08] * 3, abs=0.012)
    assert sum(row.errors for row in heard) / SPOKEN == pytest.approx(0.24, abs=0.01)


def test_the_seed_decides_the_errors_and_a_rate_of_nought_makes_none():
    assert hear(0.1) == hear(0.1) != hear(0.1, seed=1)
    assert [row.phonemes for row in hear(0)] == ROWS


def test_a_matrix_says_which_errors_are_made():
    confusions = {"a": {"a": 70, "e": 20, "": 10}, "b": {"b": 100}, "": {"h": 10}}
    assert own_rate(confusions) == 0.2
    heard = Counter(phoneme for row in hear(0.2, confusions, [[*"abab"]] * 5000) for phoneme in row.phonemes)
    assert heard == pytest.approx({"a": 7000, "e": 2000, "b": 10000, "h": 1000}, rel=0.08)


def test_no_sentence_is_left_empty():
    assert {tuple(row.phonemes) for row in hear(0.5, {"a": {"": 1}}, [["a"]] * 50)} == {("a",)}


@pytest.mark.parametrize("confusions", [{"Q": {"R": 1}}, {"a": {"a": 1}, "Q": {"R": 1}}])
def test_a_matrix_for_other_phonemes_is_refused(confusions):
    with pytest.raises(InductionError, match="phonemes of these sentences"):
        hear(0.1, confusions)
