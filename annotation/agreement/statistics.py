"""Agreement between judges, on nominal categories.

Standard errors are Gwet's linearised ones (Handbook of Inter-Rater Reliability), which treat the entries
as a sample and the judges as fixed. `counts[i, k]` is how many judges put entry i in category k;
entries with fewer than two verdicts say nothing of agreement and are left out.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

Z = 1.959963984540054
_SMALL_T = (12.706205, 4.302653, 3.182446, 2.776445, 2.570582)

Table = Sequence[Sequence[int]]  # `table[a][b]` is how many entries one judge called a and the other b
Part = tuple[int, float, float]  # like entries: how many, and each one's observed and chance agreement

NO_OVERLAP = "No entry has verdicts from two speakers yet."
ONE_CATEGORY = "Every verdict is the same, so chance alone predicts full agreement and the figure is 0 ÷ 0."
NO_SPREAD = "No interval: these verdicts vary too little to estimate one."


@dataclass(frozen=True)
class Estimate:
    """With a 95% interval. Where the value or the interval is missing, `why` says why."""

    n: int
    value: float | None = None
    low: float | None = None
    high: float | None = None
    why: str = ""


def raw_agreement(counts: np.ndarray) -> Estimate:
    """The share of agreeing pairs of verdicts, averaged over entries."""
    counts = _paired(counts)
    if not len(counts):
        return Estimate(0, why=NO_OVERLAP)
    return proportion(float(_agreeing(counts).sum()), len(counts))


def proportion(hits: float, n: int) -> Estimate:
    """With Wilson's interval, which stays honest near 0 and 1."""
    centre = (hits + Z**2 / 2) / (n + Z**2)
    margin = Z * math.sqrt(hits * (n - hits) / n + Z**2 / 4) / (n + Z**2)
    return Estimate(n, hits / n, max(centre - margin, 0), min(centre + margin, 1))


def pair_agreement(table: Table) -> Estimate:
    n = sum(map(sum, table))
    return proportion(sum(row[a] for a, row in enumerate(table)), n) if n else Estimate(0, why=NO_OVERLAP)


def cohen_kappa(table: Table) -> Estimate:
    if not (n := sum(map(sum, table))):
        return Estimate(0, why=NO_OVERLAP)
    first, second = _margins(table)
    return _beyond_chance(
        [(times, a == b, (second[a] + first[b]) / (2 * n)) for a, b, times in _cells(table)]
    )


def pair_ac1(table: Table) -> Estimate:
    if not (n := sum(map(sum, table))):
        return Estimate(0, why=NO_OVERLAP)
    chance = [(1 - sum(both) / (2 * n)) / (len(table) - 1) for both in zip(*_margins(table), strict=True)]
    return _beyond_chance([(times, a == b, (chance[a] + chance[b]) / 2) for a, b, times in _cells(table)])


def fleiss_kappa(counts: np.ndarray) -> Estimate:
    """Each entry weighs the same, however many judged it."""
    counts = _paired(counts)
    if not len(counts):
        return Estimate(0, why=NO_OVERLAP)
    shares = counts / counts.sum(axis=1, keepdims=True)
    return _beyond_chance(_each(_agreeing(counts), shares @ shares.mean(axis=0)))


def gwet_ac1(counts: np.ndarray) -> Estimate:
    counts = _paired(counts)
    if not len(counts):
        return Estimate(0, why=NO_OVERLAP)
    shares = counts / counts.sum(axis=1, keepdims=True)
    chance = shares @ (1 - shares.mean(axis=0)) / (counts.shape[1] - 1)
    return _beyond_chance(_each(_agreeing(counts), chance))


def krippendorff_alpha(counts: np.ndarray) -> Estimate:
    """Each verdict weighs the same."""
    counts = _paired(counts)
    if not len(counts):
        return Estimate(0, why=NO_OVERLAP)
    judges = counts.sum(axis=1)
    weights = judges / judges.mean()
    agreeing = weights * _agreeing(counts)
    chance = counts @ (counts.sum(axis=0) / judges.sum()) / judges.mean()
    return _beyond_chance(
        _each(agreeing - agreeing.mean() * (weights - 1), chance - chance.mean() * (weights - 1)),
        small_sample=1 / judges.sum(),
    )


def _margins(table: Table) -> tuple[list[int], list[int]]:
    return list(map(sum, table)), list(map(sum, zip(*table, strict=True)))


def _cells(table: Table) -> Iterable[tuple[int, int, int]]:
    return ((a, b, int(times)) for a, row in enumerate(table) for b, times in enumerate(row) if times)


def _each(agreeing: np.ndarray, chance: np.ndarray) -> list[Part]:
    return [(1, *entry) for entry in zip(agreeing.tolist(), chance.tolist(), strict=True)]


def _paired(counts: np.ndarray) -> np.ndarray:
    return counts[counts.sum(axis=1) >= 2]


def _agreeing(counts: np.ndarray) -> np.ndarray:
    judges = counts.sum(axis=1)
    return (counts * (counts - 1)).sum(axis=1) / (judges * (judges - 1))


def _beyond_chance(parts: list[Part], small_sample: float = 0) -> Estimate:
    """Without numpy, whose overhead is most of the cost of thousands of small tables."""
    n = sum(times for times, _, _ in parts)
    observed = sum(times * agreeing for times, agreeing, _ in parts) / n
    expected = sum(times * chance for times, _, chance in parts) / n
    if math.isclose(expected, 1, abs_tol=1e-12):
        return Estimate(n, why=ONE_CATEGORY)
    plain = (observed - expected) / (1 - expected)
    value = plain + float(small_sample) * (1 - plain)
    squares = sum(
        times * ((agreeing - observed - 2 * (1 - plain) * (chance - expected)) / (1 - expected)) ** 2
        for times, agreeing, chance in parts
    )
    # An interval of no width would claim certainty from a handful of like verdicts.
    if squares < n * 1e-18:
        return Estimate(n, value, why=NO_SPREAD)
    margin = student_t(n - 1) * math.sqrt(squares / (n - 1) / n)
    return Estimate(n, value, max(value - margin, min(value, -1)), min(value + margin, 1))


@cache
def student_t(freedom: int) -> float:
    """The 97.5th percentile, by the Cornish-Fisher expansion where that is good to three decimals."""
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))
