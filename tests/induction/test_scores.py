import pytest

from induction.scores import alignment_error_rate, segmentation_scores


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
