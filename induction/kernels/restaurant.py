"""Pitman-Yor restaurants with exact table counts (Teh 2006), kept as histograms (Blunsom et al. 2009).

A franchise holds any number of restaurants, each named by a key, its `context`. Those of one `level`
share a discount and a strength, and no context is used at two levels. A dish is any integer.
In a hierarchy, `contexts[level]` backs off to `contexts[level - 1]`, and level 0 to a base probability.
"""

from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.jit import constant, inline, kernel
from induction.kernels import counts

CUSTOMERS, TABLES = 1, 2  # columns of both `dishes` and `restaurants`
FIRST_GROUP = LEVEL = 3  # the last column of `dishes`; of `restaurants` and `groups`
SIZE, COPIES, NEXT = 0, 1, 2  # columns of `groups`
IN_USE = 0  # row 0 of `groups` and of `journal` keeps the number of rows in use in this column
DISCOUNT, STRENGTH = 0, 1  # columns of `parameters`
REMOVE, SCORE, ADD = constant(-1), constant(0), constant(1)  # what a visit does to the counts


class Franchise(NamedTuple):
    dishes: Ints  # counts table keyed by extend(context, dish)
    restaurants: Ints  # counts table keyed by context
    groups: Ints  # int32[G, 4], a dish's tables of one size, in linked lists. Row 0 heads the unused rows.
    parameters: Floats  # [levels, 2]
    journal: Ints  # int64[1 + J, 5], the arguments of each `move` since `mark`; nothing is kept if J is 0


def new_franchise(
    dishes: int, restaurants: int, customers: int, parameters: list[tuple[float, float]], journal: int = 0
) -> Franchise:
    """The sizes are the most at once, over all levels. `parameters` holds each (discount, strength)."""
    groups = np.zeros((customers + 2, 4), np.int32)
    groups[:-1, NEXT] = np.arange(1, len(groups))
    return Franchise(
        counts.new_table(dishes, 3),
        counts.new_table(restaurants, 3),
        groups,
        np.array(parameters, np.float64),
        np.zeros((1 + journal, 5), np.int64),
    )


def with_room(franchise: Franchise, customers: int) -> Franchise:
    """This franchise or a larger copy, with room for more customers. Tables that fit in cache are faster.

    It must have been made with one number for all three sizes.
    """
    needed = int(franchise.groups[0, IN_USE]) + customers
    if needed + 2 <= len(franchise.groups):
        return franchise
    size = needed + needed // 4
    larger = new_franchise(size, size, size, [])
    counts.copy_rows(franchise.dishes, larger.dishes)
    counts.copy_rows(franchise.restaurants, larger.restaurants)
    larger.groups[: len(franchise.groups)] = franchise.groups
    # The list of unused rows always ends at the last row, which now leads on to the new ones.
    larger.groups[len(franchise.groups) - 1, NEXT] = len(franchise.groups)
    return larger._replace(parameters=franchise.parameters, journal=franchise.journal)


@inline
def is_crowded(franchise: Franchise) -> bool:
    """Whether a journal's worth of moves might not fit."""
    return franchise.groups[0, IN_USE] + len(franchise.journal) + 2 > len(franchise.groups)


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
    dishes, restaurants, groups, parameters, _ = franchise
    slot = counts.find(dishes, counts.extend(context, dish))
    discount, tables = parameters[level, DISCOUNT], restaurants[counts.find(restaurants, context), TABLES]
    fresh = (parameters[level, STRENGTH] + discount * tables) * parent
    left = random.random() * (dishes[slot, CUSTOMERS] - discount * dishes[slot, TABLES] + fresh)
    group, size = dishes[slot, FIRST_GROUP], 0
    while group:
        left -= groups[group, COPIES] * (groups[group, SIZE] - discount)
        if left < 0:
            size = groups[group, SIZE]
            break
        group = groups[group, NEXT]
    move(franchise, level, context, dish, size, size + 1)
    return size == 0


@kernel
def unseat(franchise: Franchise, context: int, dish: int, random: np.random.Generator) -> bool:
    """Remove one of the dish's customers. True if their table closes, and so must leave the parent."""
    dishes, groups = franchise.dishes, franchise.groups
    slot = counts.find(dishes, counts.extend(context, dish))
    group = dishes[slot, FIRST_GROUP]
    left = random.random() * dishes[slot, CUSTOMERS] - groups[group, COPIES] * groups[group, SIZE]
    while left >= 0 and groups[group, NEXT]:
        group = groups[group, NEXT]
        left -= groups[group, COPIES] * groups[group, SIZE]
    size = groups[group, SIZE]
    move(franchise, groups[group, LEVEL], context, dish, size, size - 1)
    return bool(size == 1)


@kernel
def move(franchise: Franchise, level: int, context: int, dish: int, old: int, new: int) -> None:
    """Change the size of one of the dish's tables, where size 0 is no table."""
    dishes, restaurants, groups, _, journal = franchise
    slot = counts.claim(dishes, counts.extend(context, dish))
    house = counts.claim(restaurants, context)
    dishes[slot, FIRST_GROUP] = _regroup(groups, dishes[slot, FIRST_GROUP], level, old, new)
    restaurants[house, LEVEL] = level
    _tally(dishes, slot, old, new)
    _tally(restaurants, house, old, new)
    row = journal[0, IN_USE] + 1
    if row < len(journal):
        journal[0, IN_USE] = row
        journal[row, 0], journal[row, 1], journal[row, 2] = level, context, dish
        journal[row, 3], journal[row, 4] = old, new


@inline
def mark(franchise: Franchise) -> None:
    franchise.journal[0, IN_USE] = 0


@kernel
def undo(franchise: Franchise) -> None:
    """Go back to the seating at `mark`, as a rejected Metropolis-Hastings proposal must."""
    journal = franchise.journal
    rows, journal[0, IN_USE] = journal[0, IN_USE], len(journal)  # a full journal records nothing
    for row in range(rows, 0, -1):
        move(franchise, journal[row, 0], journal[row, 1], journal[row, 2], journal[row, 4], journal[row, 3])
    mark(franchise)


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


@kernel
def visit_chain(
    franchise: Franchise,
    contexts: Ints,
    top: int,
    dish: int,
    base: float,
    change: int,
    random: np.random.Generator,
) -> float:
    """Add, remove or only score a customer. Returns the dish's probability given all the other customers."""
    if change == REMOVE:
        unseat_chain(franchise, contexts, top, dish, random)
    chance = chain_probability(franchise, contexts, top, dish, base)
    if change == ADD:
        seat_chain(franchise, contexts, top, dish, base, random)
    return chance


@inline
def _tally(table: Ints, slot: int, old: int, new: int) -> None:
    table[slot, CUSTOMERS] += new - old
    table[slot, TABLES] += (old == 0) - (new == 0)
    if table[slot, CUSTOMERS] == 0:
        counts.remove(table, slot)


@kernel
def _regroup(groups: Ints, first: int, level: int, old: int, new: int) -> int:
    """Move one table between a list's groups, and return the list's new head."""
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
            groups[0, IN_USE] -= 1
    if new:
        group = first
        while group and groups[group, SIZE] != new:
            group = groups[group, NEXT]
        if not group:
            group = groups[0, NEXT]
            groups[0, NEXT] = groups[group, NEXT]
            groups[0, IN_USE] += 1
            groups[group, SIZE], groups[group, NEXT], groups[group, LEVEL] = new, first, level
            first = group
        groups[group, COPIES] += 1
    return first
