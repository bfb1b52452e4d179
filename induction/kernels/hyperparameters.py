"""The probability of a franchise's seating, and sampling of its discounts and strengths."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from induction.arrays import Ints
from induction.jit import kernel
from induction.kernels.restaurant import COPIES, CUSTOMERS, LEVEL, SIZE, TABLES, Franchise

_MOST_DISCOUNT = 0.999
_LOG_STRENGTHS = (math.log(1e-3), math.log(1e7))
_STRENGTH_SHAPE, _STRENGTH_SCALE = 0.1, 1e4  # a vague gamma prior; the discount's is uniform


class Seating(NamedTuple):
    """All that one level's parameters depend on. Each is int64[K, 2] of (a number, how often it occurs)."""

    customers: Ints  # in a restaurant
    tables: Ints  # in a restaurant
    sizes: Ints  # of a table

    def log_probability(self, discount: float, strength: float) -> float:
        return (
            _log_rising(strength + discount, discount, self.tables)
            - _log_rising(strength + 1, 1.0, self.customers)
            + _log_rising(1 - discount, 1.0, self.sizes)
        )


def seating(franchise: Franchise, level: int) -> Seating:
    houses = franchise.restaurants[franchise.restaurants[:, CUSTOMERS] > 0]
    houses = houses[houses[:, LEVEL] == level]
    groups = franchise.groups[franchise.groups[:, COPIES] > 0]
    groups = groups[groups[:, LEVEL] == level]
    return Seating(
        histogram(houses[:, CUSTOMERS]),
        histogram(houses[:, TABLES]),
        histogram(groups[:, SIZE], groups[:, COPIES]),
    )


def resample(franchise: Franchise, levels: Iterable[int], random: np.random.Generator) -> None:
    """Draw these levels' parameters from their posterior. A discount of 0, a Dirichlet process, stays 0."""
    for level in levels:
        discount, strength = franchise.parameters[level]
        franchise.parameters[level] = draw(seating(franchise, level), discount, strength, random)


def draw(
    seats: Seating, discount: float, strength: float, random: np.random.Generator
) -> tuple[float, float]:
    def strength_density(log_strength: float) -> float:
        value = math.exp(log_strength)
        return (
            seats.log_probability(discount, value) + _STRENGTH_SHAPE * log_strength - value / _STRENGTH_SCALE
        )

    if discount > 0:
        discount = _slice(
            lambda value: seats.log_probability(value, strength), discount, 0, _MOST_DISCOUNT, random
        )
    return discount, math.exp(_slice(strength_density, math.log(strength), *_LOG_STRENGTHS, random))


def _slice(
    log_density: Callable[[float], float], at: float, low: float, high: float, random: np.random.Generator
) -> float:
    """One step of slice sampling (Neal 2003), shrinking from the whole range."""
    height = log_density(at) - random.exponential()
    while log_density(drawn := random.uniform(low, high)) < height:
        low, high = (drawn, high) if drawn < at else (low, drawn)
    return drawn


def histogram(numbers: Ints, copies: Ints | None = None) -> Ints:
    times = np.bincount(numbers, copies).astype(np.int64)
    return np.column_stack([np.flatnonzero(times), times[times > 0]])


@kernel
def _log_rising(first: float, step: float, numbers: Ints) -> float:
    """Sum, over a histogram's numbers n, the log of the n - 1 factors first * (first + step) * ..."""
    total = 0.0
    for row in range(len(numbers)):
        factors = numbers[row, 0] - 1
        if step < 1e-6:
            product = factors * math.log(first)
        else:
            product = (
                factors * math.log(step) + math.lgamma(first / step + factors) - math.lgamma(first / step)
            )
        total += numbers[row, 1] * product
    return total
