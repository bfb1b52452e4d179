"""Fitting a model's confidences to what speakers said: Platt scaling, held towards no change."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from induction.arrays import sigmoid

_PRIOR = np.array([1.0, 0.0])
_PRIOR_PRECISION = np.diag([25.0, 2.0])  # a handful of verdicts moves the level sooner than the slope
SUREST = 0.99  # only a speaker makes an entry certain
_FLATTEST = 0.05  # the order of the entries is the model's, and stays


class Calibration(NamedTuple):
    slope: float = 1.0
    offset: float = 0.0

    def apply(self, confidence: ArrayLike) -> Any:
        return np.minimum(sigmoid(self.slope * _logit(confidence) + self.offset), SUREST)

    def invert(self, calibrated: float) -> float:
        return float(sigmoid((_logit(calibrated) - self.offset) / self.slope))


def calibrate(confidence: ArrayLike, correct: ArrayLike) -> Calibration:
    logits, outcomes = _logit(confidence), np.asarray(correct, dtype=float)
    features = np.column_stack([logits, np.ones_like(logits)])
    weights = _PRIOR.copy()
    # The logistic curvature is at most a quarter, so steps by this bound never overshoot.
    step = np.linalg.inv(features.T @ features / 4 + _PRIOR_PRECISION)
    for _ in range(500):
        residuals = outcomes - sigmoid(features @ weights)
        move = step @ (features.T @ residuals - _PRIOR_PRECISION @ (weights - _PRIOR))
        weights += move
        if np.abs(move).max() < 1e-4:
            break
    return Calibration(max(float(weights[0]), _FLATTEST), float(weights[1]))


def _logit(probability: ArrayLike) -> Any:
    clipped = np.clip(np.asarray(probability, dtype=float), 1 - SUREST, SUREST)
    return np.log(clipped / (1 - clipped))
