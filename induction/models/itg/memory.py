"""The Pitman-Yor restaurant of phrase pairs (Neubig et al. 2011).

A table holds one derivation. If it was built from two smaller pairs, it is a customer at each of their
tables for as long as it has customers itself. That is why it is not one of the shared restaurants, whose
tables have no identity.
"""

from typing import Any, NamedTuple

import numpy as np

from induction.alignment.grid import FIRST_SOURCE, FIRST_TARGET, SOURCES, TARGETS
from induction.arrays import Floats, Ints
from induction.jit import inline, kernel
from induction.kernels import counts
from induction.kernels.substrings import UNIQUE, substring_id
from induction.models.itg.text import Text

COOCCURRENCE, MODEL1, REGULAR, INVERTED, REUSED = range(5)  # how a pair is generated
# Columns of a chart's items, and of tables. Items count within their piece, tables through the text.
START, END, FIRST_WORD, END_WORD, RULE, LEFT, RIGHT = range(7)
SIZE, _NEXT = 7, 8  # further columns of tables
CUSTOMERS, TABLES, _FIRST_TABLE, PRIOR = 1, 2, 3, 4  # columns of dishes
NOTHING = -2  # the id of an empty side; ids are shifted by this much in keys and in `in_use`
SEATED, DISHES = REUSED, REUSED + 1  # further places in `totals`


class Memory(NamedTuple):
    dishes: Ints  # a counts table of the pairs that have customers or a co-occurrence probability
    tables: Ints  # int32[T, 9]; row 0 heads the list of free rows, and its SIZE is the highest ever used
    totals: Ints  # the tables made by each rule, then all customers, then the rows of `dishes`
    in_use: Ints  # int32[2, ids], the dishes of each form and of each gloss; spares most look-ups
    priors: Floats  # the co-occurrence probabilities, which PRIOR points into; the first is 0

    def occupied(self) -> Ints:
        used = self.tables[1 : self.tables[0, SIZE] + 1]
        return used[used[:, SIZE] > 0]


def new_memory(text: Text, pairs: Ints, priors: Floats) -> Memory:
    """`pairs` and `priors` are the co-occurrence measure."""
    memory = Memory(
        counts.new_table(len(pairs), 4),
        np.zeros((_most_nodes(text.pieces) + 1, 9), np.int32),
        np.zeros(DISHES + 1, np.int64),
        np.zeros((2, max(len(text.forms.where), len(text.glosses.where)) - NOTHING), np.int32),
        np.append(0, priors),
    )
    _enter(memory, pairs)
    return memory


def with_room(memory: Memory, pieces: Ints) -> Memory:
    """This memory, or one with more room for dishes, that can seat any trees of these pieces."""
    needed = int(memory.totals[DISHES]) + _most_nodes(pieces)
    if 3 * needed < 2 * len(memory.dishes):
        return memory
    dishes = counts.new_table(needed, 4)
    counts.copy_rows(memory.dishes, dishes)
    return memory._replace(dishes=dishes)


def _most_nodes(pieces: Ints) -> int:
    return 2 * int(pieces[:, [SOURCES, TARGETS]].sum())


@inline
def key(form: int, gloss: int) -> int:
    return counts.pack(form - NOTHING, gloss - NOTHING)


@kernel
def seat(
    memory: Memory,
    text: Text,
    piece: Ints,
    items: Ints,
    root: int,
    discount: float,
    random: np.random.Generator,
) -> int:
    """Seat the derivation that the items' rules spell out, and return its root's table."""
    tables = memory.tables
    order: list[Any] = [root]
    for item in order:
        if items[item, RULE] in (REGULAR, INVERTED):
            order.append(np.int64(items[item, LEFT]))
            order.append(np.int64(items[item, RIGHT]))
    # Reuse comes first, so that it chooses among the tables that the chart was scored with.
    seats, child = np.zeros(len(order), np.int64), len(order)
    for reusing in True, False:
        for node in range(len(order) - 1, -1, -1):
            rule = items[order[node], RULE]
            if (rule == REUSED) != reusing:
                continue
            table = _free_row(tables)
            for column in range(RULE):
                origin = piece[FIRST_TARGET if column < FIRST_WORD else FIRST_SOURCE]
                tables[table, column] = items[order[node], column] + origin
            tables[table, RULE], tables[table, LEFT], tables[table, RIGHT] = rule, 0, 0
            if rule in (REGULAR, INVERTED):
                child -= 2
                tables[table, LEFT], tables[table, RIGHT] = seats[child], seats[child + 1]
            seats[node] = _join(memory, text, table, discount, random)
    return seats[0]


@kernel
def unseat(memory: Memory, text: Text, root: int) -> None:
    """Take a customer from a table, and from its children's if it closes."""
    dishes, tables, totals, in_use, _ = memory
    pending: list[Any] = [root]
    for table in pending:
        tables[table, SIZE] -= 1
        totals[SEATED] -= 1
        closes = tables[table, SIZE] == 0
        form, gloss = _phrases(text, tables, table)
        if form != UNIQUE and gloss != UNIQUE:
            slot = counts.find(dishes, key(form, gloss))
            dishes[slot, CUSTOMERS] -= 1
            dishes[slot, TABLES] -= closes
            if closes:
                dishes[slot, _FIRST_TABLE] = _unlink(tables, dishes[slot, _FIRST_TABLE], table)
            if dishes[slot, CUSTOMERS] == 0 and dishes[slot, PRIOR] == 0:
                counts.remove(dishes, slot)
                _count_dish(totals, in_use, form, gloss, -1)
        if closes:
            totals[tables[table, RULE]] -= 1
            tables[table, _NEXT], tables[0, _NEXT] = tables[0, _NEXT], table
            if tables[table, LEFT]:
                pending.append(np.int64(tables[table, LEFT]))
                pending.append(np.int64(tables[table, RIGHT]))


@kernel
def _join(memory: Memory, text: Text, table: int, discount: float, random: np.random.Generator) -> int:
    """Open the table that this row describes. For a reused pair, free the row and join an old table."""
    dishes, tables, totals, in_use, _ = memory
    opens = tables[table, RULE] != REUSED
    form, gloss = _phrases(text, tables, table)
    if form != UNIQUE and gloss != UNIQUE:
        slot = counts.claim(dishes, key(form, gloss))
        if dishes[slot, CUSTOMERS] == 0 and dishes[slot, PRIOR] == 0:
            _count_dish(totals, in_use, form, gloss, 1)
        if opens:
            tables[table, _NEXT], dishes[slot, _FIRST_TABLE] = dishes[slot, _FIRST_TABLE], table
        else:
            tables[table, _NEXT], tables[0, _NEXT] = tables[0, _NEXT], table
            left = random.random() * (dishes[slot, CUSTOMERS] - discount * dishes[slot, TABLES])
            table = dishes[slot, _FIRST_TABLE]
            while left >= tables[table, SIZE] - discount and tables[table, _NEXT]:
                left, table = left - tables[table, SIZE] + discount, tables[table, _NEXT]
        dishes[slot, CUSTOMERS] += 1
        dishes[slot, TABLES] += opens
    totals[tables[table, RULE]] += opens
    totals[SEATED] += 1
    tables[table, SIZE] += 1
    return table


@kernel
def _phrases(text: Text, tables: Ints, table: int) -> tuple[int, int]:
    """The table's form and gloss. A pair with a UNIQUE side can never be reused, so it has no dish."""
    start, end, first, last = (
        tables[table, START],
        tables[table, END],
        tables[table, FIRST_WORD],
        tables[table, END_WORD],
    )
    form = substring_id(text.forms, start, end) if start < end else NOTHING
    return form, substring_id(text.glosses, first, last) if first < last else NOTHING


@inline
def _free_row(tables: Ints) -> int:
    table = tables[0, _NEXT]
    if table:
        tables[0, _NEXT] = tables[table, _NEXT]
        return table
    tables[0, SIZE] += 1
    return tables[0, SIZE]


@inline
def _unlink(tables: Ints, first: int, table: int) -> int:
    """Take a table out of its dish's list, and return the list's head."""
    if first == table:
        return tables[table, _NEXT]
    before = first
    while tables[before, _NEXT] != table:
        before = tables[before, _NEXT]
    tables[before, _NEXT] = tables[table, _NEXT]
    return first


@inline
def _count_dish(totals: Ints, in_use: Ints, form: int, gloss: int, change: int) -> None:
    totals[DISHES] += change
    in_use[0, form - NOTHING] += change
    in_use[1, gloss - NOTHING] += change


@kernel
def _enter(memory: Memory, pairs: Ints) -> None:
    for row in range(len(pairs)):
        form, gloss = pairs[row, 0], pairs[row, 1]
        memory.dishes[counts.claim(memory.dishes, key(form, gloss)), PRIOR] = row + 1
        _count_dish(memory.totals, memory.in_use, form, gloss, 1)
