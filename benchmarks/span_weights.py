"""Fit `Spans.WEIGHTS` of the default model. `benchmarks.left_out` scores such fits on unseen languages.

python -m benchmarks.span_weights
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks import corpora
from benchmarks.joint import FIELD, segmented
from induction.arrays import Flags, Floats, word_edges
from induction.control import Control
from induction.corpus import CUT, encode
from induction.models.joint import segmentation, spans
from induction.models.joint.options import Options

# Sentences that come to about 25,000 phonemes, as a field corpus does.
_SLICES = {"japhug": 800, "mboshi": 1000, "tsez": 500, "europarl": 500, "spanish": 1000, "brent": 2000}
CORPORA = dict.fromkeys([*FIELD, "griko"]) | _SLICES


class Lesson(NamedTuple):
    lattice: spans.Lattice
    names: list[str]
    evidence: Floats  # [span, name]
    believed: Flags
    truth: Flags


def lesson(name: str, seed: int = 0) -> Lesson:
    first = CORPORA[name]
    corpus = encode(corpora.sentences(name, first))
    with patch.object(segmentation, "reconsider", side_effect=lambda _, belief, __: belief) as second_look:
        segmentation.segment(corpus, len(corpus), Options(), Control(seed))
    text, belief, opening = second_look.call_args.args
    lattice = spans.open_spans(text, belief)
    found = spans.evidence(text, lattice, belief, opening)
    truth = encode(segmented(name, first)).given == CUT
    return Lesson(lattice, list(found), np.transpose(list(found.values())), belief > 0.5, truth)


def _words(cuts: Flags) -> set[tuple[int, int]]:
    return set(pairwise(word_edges(cuts).tolist()))


def token_f(cuts: Flags, truth: Flags) -> float:
    return float(200 * len(_words(cuts) & _words(truth)) / (cuts.sum() + truth.sum()))


def fit(lessons: Sequence[Lesson]) -> dict[str, Any]:
    """The fitted constants of `Spans`."""
    right: list[bool] = []
    for item in lessons:
        right += map(_words(item.truth).__contains__, zip(*item.lattice[:2], strict=True))
    evidence = np.vstack([item.evidence for item in lessons])
    model = LogisticRegression(C=0.003, solver="newton-cholesky").fit(evidence, right)
    weights = dict(zip(lessons[0].names, model.coef_[0].round(2).tolist(), strict=True))
    return {"WEIGHTS": weights, "INTERCEPT": model.intercept_[0].round(2)}


def main() -> None:
    for name, value in fit([*map(lesson, CORPORA)]).items():
        print(name, "=", value)


if __name__ == "__main__":
    main()
