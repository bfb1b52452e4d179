"""Agreement between judges, on nominal categories.

Standard errors are Gwet's linearised ones (Handbook of Inter-Rater Reliability), which treat the entries
as a sample and the judges as fixed. `counts[i, k]` is how many judges put entry i in category k;
entries with fewer than two verdicts say nothing of agreement and are left out.
"""

import math
from dataclasses import dataclass

import numpy as np

Z = 1.959963984540054
_SMALL_T = (12.706205, 4.302653, 3.182446, 2.776445, 2.570582)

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


def cohen_kappa(table: np.ndarray) -> Estimate:
    """`table[a, b]` is how many entries the first judge called a and the second b."""
    if not table.any():
        return Estimate(0, why=NO_OVERLAP)
    first, second = _cells(table)
    chance = (table.sum(axis=0)[first] + table.sum(axis=1)[second]) / (2 * table.sum())
    return _beyond_chance((first == second).astype(float), chance)


def fleiss_kappa(counts: np.ndarray) -> Estimate:
    """Each entry weighs the same, however many judged it."""
    counts = _paired(counts)
    if not len(counts):
        return Estimate(0, why=NO_OVERLAP)
    shares = counts / counts.sum(axis=1, keepdims=True)
    return _beyond_chance(_agreeing(counts), shares @ shares.mean(axis=0))


def gwet_ac1(counts: np.ndarray) -> Estimate:
    counts = _paired(counts)
    if not len(counts):
        return Estimate(0, why=NO_OVERLAP)
    shares = counts / counts.sum(axis=1, keepdims=True)
    return _beyond_chance(_agreeing(counts), shares @ (1 - shares.mean(axis=0)) / (counts.shape[1] - 1))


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
        agreeing - agreeing.mean() * (weights - 1),
        chance - chance.mean() * (weights - 1),
        small_sample=1 / judges.sum(),
    )


def counts_of(table: np.ndarray) -> np.ndarray:
    """Two judges' confusion table as counts."""
    first, second = _cells(table)
    return np.eye(len(table))[first] + np.eye(len(table))[second]


def _cells(table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.divmod(np.repeat(np.arange(table.size), table.ravel()), len(table))


def _paired(counts: np.ndarray) -> np.ndarray:
    return counts[counts.sum(axis=1) >= 2]


def _agreeing(counts: np.ndarray) -> np.ndarray:
    judges = counts.sum(axis=1)
    return (counts * (counts - 1)).sum(axis=1) / (judges * (judges - 1))


def _beyond_chance(agreeing: np.ndarray, chance: np.ndarray, small_sample: float = 0) -> Estimate:
    """From each entry's part in the observed agreement and in that expected by chance."""
    n, expected = len(agreeing), float(chance.mean())
    if math.isclose(expected, 1, abs_tol=1e-12):
        return Estimate(n, why=ONE_CATEGORY)
    plain = (float(agreeing.mean()) - expected) / (1 - expected)
    value = plain + float(small_sample) * (1 - plain)
    influence = (agreeing - 2 * (1 - plain) * chance) / (1 - expected)
    # An interval of no width would claim certainty from a handful of like verdicts.
    if np.ptp(influence) < 1e-9:
        return Estimate(n, value, why=NO_SPREAD)
    margin = student_t(n - 1) * float(influence.std(ddof=1)) / math.sqrt(n)
    return Estimate(n, value, max(value - margin, min(value, -1)), min(value + margin, 1))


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
