"""Pitman-Yor restaurants with exact table counts (Teh 2006), kept as histograms (Blunsom et al. 2009).

A franchise holds any number of restaurants, each named by a key, its `context`. Those of one `level`
share a discount and a strength, and no context is used at two levels. A dish is any integer.
In a hierarchy, `contexts[level]` backs off to `contexts[level - 1]`, and level 0 to a base probability.
"""

from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.jit import inline, kernel
from induction.kernels import counts

CUSTOMERS, TABLES = 1, 2  # columns of both `dishes` and `restaurants`
FIRST_GROUP = LEVEL = 3  # the last column of `dishes`; of `restaurants` and `groups`
SIZE, COPIES, NEXT = 0, 1, 2  # columns of `groups`
DISCOUNT, STRENGTH = 0, 1  # columns of `parameters`


class Franchise(NamedTuple):
    dishes: Ints  # counts table keyed by extend(context, dish)
    restaurants: Ints  # counts table keyed by context
    groups: Ints  # int32[G, 4], a dish's tables of one size, in linked lists. Row 0 heads the unused rows.
    parameters: Floats  # [levels, 2]


def new_franchise(
    dishes: int, restaurants: int, customers: int, parameters: list[tuple[float, float]]
) -> Franchise:
    """The sizes are the most at once, over all levels. `parameters` holds each (discount, strength)."""
    groups = np.zeros((customers + 2, 4), np.int32)
    groups[:-1, NEXT] = np.arange(1, len(groups))
    return Franchise(
        counts.new_table(dishes, 3),
        counts.new_table(restaurants, 3),
        groups,
        np.array(parameters, np.float64),
    )


@inline
def own_weight(franchise: Franchise, level: int, context: int, dish: int) -> float:
    """The dish's customers, less the discount of each of its tables."""
    dishes = franchise.dishes
    slot = counts.find(dishes, counts.extend(context, dish))
    return dishes[slot, CUSTOMERS] - franchise.parameters[level, DISCOUNT] * dishes[slot, TABLES]


@inline
def shares(franchise: Franchise, level: int, context: int) -> tuple[float, float]:
    """(scale, back-off), such that P(dish) = scale * own_weight + back-off * P(dish in the parent)."""
    restaurants, parameters = franchise.restaurants, franchise.parameters
    slot = counts.find(restaurants, context)
    strength = parameters[level, STRENGTH]
    scale = 1.0 / (restaurants[slot, CUSTOMERS] + strength)
    return scale, (strength + parameters[level, DISCOUNT] * restaurants[slot, TABLES]) * scale


@kernel
def probability(franchise: Franchise, level: int, context: int, dish: int, parent: float) -> float:
    scale, back_off = shares(franchise, level, context)
    return scale * own_weight(franchise, level, context, dish) + back_off * parent


@kernel
def seat(
    franchise: Franchise, level: int, context: int, dish: int, parent: float, random: np.random.Generator
) -> bool:
    """Add a customer. True if they open a table, which the caller then seats in the parent."""
    dishes, restaurants, groups, parameters = franchise
    slot = counts.claim(dishes, counts.extend(context, dish))
    house = counts.claim(restaurants, context)
    discount = parameters[level, DISCOUNT]
    fresh = (parameters[level, STRENGTH] + discount * restaurants[house, TABLES]) * parent
    left = random.random() * (dishes[slot, CUSTOMERS] - discount * dishes[slot, TABLES] + fresh)
    group, size = dishes[slot, FIRST_GROUP], 0
    while group:
        left -= groups[group, COPIES] * (groups[group, SIZE] - discount)
        if left < 0:
            size = groups[group, SIZE]
            break
        group = groups[group, NEXT]
    dishes[slot, FIRST_GROUP] = _resize(groups, dishes[slot, FIRST_GROUP], level, size, size + 1)
    dishes[slot, CUSTOMERS] += 1
    dishes[slot, TABLES] += size == 0
    restaurants[house, CUSTOMERS] += 1
    restaurants[house, TABLES] += size == 0
    restaurants[house, LEVEL] = level
    return size == 0


@kernel
def unseat(franchise: Franchise, context: int, dish: int, random: np.random.Generator) -> bool:
    """Remove one of the dish's customers. True if their table closes, and so must leave the parent."""
    dishes, restaurants, groups, _ = franchise
    slot = counts.find(dishes, counts.extend(context, dish))
    house = counts.find(restaurants, context)
    group = dishes[slot, FIRST_GROUP]
    left = random.random() * dishes[slot, CUSTOMERS] - groups[group, COPIES] * groups[group, SIZE]
    while left >= 0 and groups[group, NEXT]:
        group = groups[group, NEXT]
        left -= groups[group, COPIES] * groups[group, SIZE]
    size = np.int64(groups[group, SIZE])
    dishes[slot, FIRST_GROUP] = _resize(
        groups, dishes[slot, FIRST_GROUP], restaurants[house, LEVEL], size, size - 1
    )
    _leave(dishes, slot, size == 1)
    _leave(restaurants, house, size == 1)
    return bool(size == 1)


@kernel
def chain_probability(franchise: Franchise, contexts: Ints, top: int, dish: int, base: float) -> float:
    """The dish's probability in `contexts[top]`."""
    for level in range(top + 1):
        base = probability(franchise, level, contexts[level], dish, base)
    return base


@kernel
def seat_chain(
    franchise: Franchise, contexts: Ints, top: int, dish: int, base: float, random: np.random.Generator
) -> bool:
    """Seat a customer at the top, and each new table one level down. True if that reaches the base."""
    for level in range(top, -1, -1):
        parent = chain_probability(franchise, contexts, level - 1, dish, base)
        if not seat(franchise, level, contexts[level], dish, parent, random):
            return False
    return True


@kernel
def unseat_chain(
    franchise: Franchise, contexts: Ints, top: int, dish: int, random: np.random.Generator
) -> bool:
    level = top
    while level >= 0 and unseat(franchise, contexts[level], dish, random):
        level -= 1
    return level < 0


@inline
def _leave(table: Ints, slot: int, closes: bool) -> None:
    table[slot, CUSTOMERS] -= 1
    table[slot, TABLES] -= closes
    if table[slot, CUSTOMERS] == 0:
        counts.remove(table, slot)


@kernel
def _resize(groups: Ints, first: int, level: int, old: int, new: int) -> int:
    """Move one table between sizes, where 0 is no table. Returns the list's new head."""
    if old:
        before, group = 0, first
        while groups[group, SIZE] != old:
            before, group = group, groups[group, NEXT]
        groups[group, COPIES] -= 1
        if groups[group, COPIES] == 0:
            if before:
                groups[before, NEXT] = groups[group, NEXT]
            else:
                first = groups[group, NEXT]
            groups[group, NEXT], groups[0, NEXT] = groups[0, NEXT], group
    if new:
        group = first
        while group and groups[group, SIZE] != new:
            group = groups[group, NEXT]
        if not group:
            group = groups[0, NEXT]
            groups[0, NEXT] = groups[group, NEXT]
            groups[group, SIZE], groups[group, NEXT], groups[group, LEVEL] = new, first, level
            first = group
        groups[group, COPIES] += 1
    return first
