import pytest

from benchmarks import corpora
from induction.scores import alignment_error_rate, diagonal_links, segmentation_scores
from tests.shared_data import shared


def test_segmentation_scores():
    scores = segmentation_scores([["ab", "c", "d"], ["ab"]], [["ab", "cd"], ["ab"]])
    assert (scores["boundary_p"], scores["boundary_r"]) == (0.5, 1)
    assert (scores["token_p"], scores["token_r"]) == (0.5, pytest.approx(2 / 3))
    assert scores["type_f"] == pytest.approx(0.4)


def test_a_possible_link_is_neither_needed_nor_wrong():
    sure, possible, wrong = (0, 0, 0), (0, 1, 1), (0, 1, 2)
    assert alignment_error_rate([sure], [sure], [possible]) == 0
    assert alignment_error_rate([sure, possible], [sure], [possible]) == 0
    assert alignment_error_rate([sure, wrong], [sure], [possible]) == pytest.approx(1 / 3)


def test_the_diagonal_gives_each_word_one_link():
    assert diagonal_links(2, 6) == [(0, 1), (1, 4)]
    assert diagonal_links(4, 2) == [(0, 0), (1, 0), (2, 1), (3, 1)]
    assert diagonal_links(3, 0) == []


def test_the_benchmark_can_count_what_its_scorer_passes_over():
    shared("corpora/tsez.dictionary.tsv")
    right = [tuple(row) for row in corpora.rows("tsez.dictionary", 100)]
    lexicon = [(form, "several words") for form in "abcde"] + right
    assert corpora.score_lexicon("tsez", lexicon)["right@100"] == 100
    assert corpora.score_lexicon("tsez", lexicon, charged=True)["right@100"] == 95
