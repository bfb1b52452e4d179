"""An open-addressing table from int64 keys to counts, for kernels.

A table is one int64 array. A row is a key and then its values, so a look-up touches one cache line.
Keys are never negative. Empty rows hold zeros, so `table[find(table, key), COUNT]` is 0 for an absent key.
A table never grows: size it for the most keys it will hold at once. Removing a key may move others,
so a slot is good only until the next removal.
"""

import numpy as np

from induction.arrays import Ints
from induction.jit import inline, kernel

EMPTY = -1
KEY, COUNT = range(2)  # the first columns of a table; a wider one has further values
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def new_table(keys: int, width: int = 1) -> Ints:
    """Room for this many keys with `width` values each. It stays at most two thirds full."""
    table = np.zeros((1 << (keys + keys // 2 + 1).bit_length(), 1 + width), np.int64)
    table[:, KEY] = EMPTY
    return table


def with_room(table: Ints, keys: int, shrink: bool = False) -> Ints:
    """The table or a copy, with room for this many keys. A small one stays in the cache."""
    if 3 * keys <= 2 * len(table) and not (shrink and 4 * keys < len(table)):
        return table
    resized = new_table(keys, table.shape[1] - 1)
    copy_rows(table, resized)
    return resized


@kernel
def clear(table: Ints) -> None:
    for slot in range(len(table)):
        _vacate(table, slot)


@kernel
def copy_rows(table: Ints, larger: Ints) -> None:
    for row in range(len(table)):
        if table[row, KEY] != EMPTY:
            slot = find(larger, table[row, KEY])
            for column in range(table.shape[1]):
                larger[slot, column] = table[row, column]


@inline
def pack(high: int, low: int) -> int:
    """The exact key of two ids, each from 0 to 2**31 - 1."""
    return (np.int64(high) << 32) | np.int64(low)  # type: ignore[return-value]


@inline
def extend(key: int, item: int) -> int:
    """A key for a sequence of any length. Two sequences share one with a chance of about 2**-63."""
    mixed = (np.uint64(key) + _GOLDEN) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(29))) * _GOLDEN + np.uint64(item)
    return np.int64(mixed & np.uint64(0x7FFFFFFFFFFFFFFF))  # type: ignore[return-value]


@inline
def find(table: Ints, key: int) -> int:
    """The key's slot, or the empty one where it would go."""
    slot = _home(key, len(table))
    while table[slot, KEY] != key and table[slot, KEY] != EMPTY:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@inline
def get(table: Ints, key: int) -> int:
    return table[find(table, key), COUNT]


@inline
def claim(table: Ints, key: int) -> int:
    """The key's slot, which is filled with zeros if the key is new."""
    slot = find(table, key)
    table[slot, KEY] = key
    return slot


@inline
def add(table: Ints, key: int, amount: int) -> int:
    """Change the key's count and return the new one. A key whose count reaches 0 is removed."""
    slot = claim(table, key)
    count = table[slot, COUNT] + amount
    table[slot, COUNT] = count
    if count == 0:
        remove(table, slot)
    return count


@kernel
def remove(table: Ints, slot: int) -> None:
    """Empty a slot, and move back the rows that had to step over it (Knuth's Algorithm 6.4R)."""
    mask = len(table) - 1
    later = (slot + 1) & mask
    while table[later, KEY] != EMPTY:
        if (later - _home(table[later, KEY], len(table))) & mask >= (later - slot) & mask:
            for column in range(table.shape[1]):
                table[slot, column] = table[later, column]
            slot = later
        later = (later + 1) & mask
    _vacate(table, slot)


@inline
def _home(key: int, size: int) -> int:
    mixed = np.uint64(key) * _GOLDEN
    mixed = (mixed ^ (mixed >> np.uint64(32))) * _GOLDEN
    return np.int64(mixed >> np.uint64(32)) & (size - 1)  # type: ignore[return-value]


@inline
def _vacate(table: Ints, slot: int) -> None:
    table[slot, KEY] = EMPTY
    for column in range(1, table.shape[1]):
        table[slot, column] = 0
