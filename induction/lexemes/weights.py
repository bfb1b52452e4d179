"""The three logistic regressions that weigh the evidence. `python -m benchmarks.lexemes fit` refits them."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from induction.arrays import Floats

Evidence = dict[str, NDArray[Any]]
FILE = Path(__file__).with_name("weights.json")
BIAS = "bias"


class Weights(NamedTuple):
    kinship: dict[str, float]  # that a word belongs to a seed's lexeme
    stems: dict[str, float]  # that a string, of all those in a family's words, is its stem
    senses: dict[str, float]  # that a family's term is a right, new sense


@cache
def fitted() -> Weights:
    return Weights(**json.loads(FILE.read_text(encoding="utf-8")))


def log_odds(evidence: Evidence, weights: Mapping[str, float]) -> Floats:
    total = np.full(len(next(iter(evidence.values()))), weights.get(BIAS, 0.0))
    for name, values in evidence.items():
        total += weights[name] * values
    return total
