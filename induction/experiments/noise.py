"""Simulated errors of a phoneme recogniser, as in Stahlberg et al. (2012)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints, offsets
from induction.errors import InductionError

NOTHING = ""  # heard for a deletion, and spoken for an insertion
HIGHEST_RATE = 0.5

Confusions = Mapping[str, Mapping[str, float]]  # spoken -> heard -> how often


class Heard(NamedTuple):
    phonemes: Sequence[str]
    sources: Sequence[int]  # the spoken position that each stands for, or was inserted after
    errors: int = 0


def own_rate(confusions: Confusions) -> float:
    """The recogniser's errors for each phoneme spoken."""
    cells = [(spoken, heard, count) for spoken, row in confusions.items() for heard, count in row.items()]
    wrong = sum(count for spoken, heard, count in cells if spoken != heard)
    total = sum(count for spoken, _, count in cells if spoken != NOTHING)
    if not wrong or not total:
        raise InductionError("The confusion matrix must count some phonemes, and some errors.")
    return wrong / total


def mishear(
    rows: Sequence[Sequence[str]], rate: float, random: np.random.Generator, confusions: Confusions | None
) -> list[Heard]:
    """`rate` is the expected errors for each phoneme, and the matrix says which they are.

    With no matrix, substitutions, insertions and deletions are equally likely, and a wrong phoneme is drawn
    by its frequency.
    """
    if not rate:
        return [Heard(row, range(len(row))) for row in rows]
    counts = Counter(chain.from_iterable(rows))
    symbols, matrix = _given_matrix(confusions, counts) if confusions else _even_matrix(counts)
    ids = {symbol: id for id, symbol in enumerate(symbols)}
    spoken = np.array([ids[phoneme] for row in rows for phoneme in row])
    heard, inserted = _draw(matrix, spoken, rate, random)
    starts = offsets(map(len, rows))
    # A sentence cannot be empty.
    silent = starts[:-1][np.add.reduceat(heard + inserted, starts[:-1]) == 0]
    heard[silent] = spoken[silent]
    errors = np.add.reduceat((heard != spoken).astype(int) + (inserted > 0), starts[:-1])
    slots, names = np.column_stack([heard, inserted]).ravel(), np.array(symbols, dtype=object)
    pieces = (slots[2 * start : 2 * end] for start, end in pairwise(starts.tolist()))
    return [
        Heard(names[piece[piece > 0]].tolist(), (np.flatnonzero(piece) // 2).tolist(), count)
        for piece, count in zip(pieces, errors.tolist(), strict=True)
    ]


def _draw(matrix: Floats, spoken: Ints, rate: float, random: np.random.Generator) -> tuple[Ints, Ints]:
    """What is heard for each phoneme, and after it. Symbol 0 is nothing."""
    wrong = matrix - np.diag(np.diag(matrix))
    totals = matrix.sum(axis=1)
    totals[0] = totals[1:].sum()
    chances = np.divide(wrong.sum(axis=1), totals, out=np.zeros(len(totals)), where=totals > 0)
    expected = chances[spoken].mean() + chances[0]
    if not expected:
        raise InductionError("The confusion matrix has no errors for the phonemes of these sentences.")

    def confuse(intended: Ints) -> Ints:
        erring = random.random(len(intended)) < chances[intended] * rate / expected
        heard = intended.copy()
        for symbol in np.unique(intended[erring]):
            places = np.flatnonzero(erring & (intended == symbol))
            heard[places] = random.choice(len(wrong), len(places), p=wrong[symbol] / wrong[symbol].sum())
        return heard

    return confuse(spoken), confuse(np.zeros_like(spoken))


def _even_matrix(counts: Counter[str]) -> tuple[list[str], Floats]:
    frequency = np.array([*counts.values()], float)
    others = frequency * (1 - np.eye(len(counts)))
    shares = others / np.maximum(others.sum(axis=1, keepdims=True), 1) + np.eye(len(counts))
    matrix = np.zeros((len(counts) + 1, len(counts) + 1))
    matrix[1:, 1:] = frequency[:, None] * shares
    matrix[0, 1:] = matrix[1:, 0] = frequency
    return [NOTHING, *counts], matrix


def _given_matrix(confusions: Confusions, counts: Counter[str]) -> tuple[list[str], Floats]:
    """A phoneme that it lacks is always heard right."""
    if counts.keys().isdisjoint(confusions):
        raise InductionError("The confusion matrix has none of the phonemes of these sentences.")
    symbols = sorted({NOTHING, *counts, *confusions, *chain.from_iterable(confusions.values())})
    rows = (confusions.get(spoken, {}) for spoken in symbols)
    return symbols, np.array([[row.get(heard, 0) for heard in symbols] for row in rows], float)
