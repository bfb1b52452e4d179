import numpy as np
import pytest

from induction.calibration import Calibration, calibrate


def test_many_verdicts_recover_the_true_curve():
    random = np.random.default_rng(0)
    confidence, truth = random.uniform(0.02, 0.98, 20_000), Calibration(0.6, -1.0)
    fitted = calibrate(confidence, random.random(len(confidence)) < truth.apply(confidence))
    assert fitted == pytest.approx(truth, abs=0.05)
    assert fitted.invert(fitted.apply(0.3)) == pytest.approx(0.3)


def test_one_verdict_moves_little():
    assert 0.9 < calibrate([1.0], [False]).apply(1.0) < 0.98
