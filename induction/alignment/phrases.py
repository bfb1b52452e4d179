"""Joining two directions' links, and the phrase pairs that agree with the result (Koehn et al. 2003).

Links are sorted rows of a token of the first side and one of the second, each counted through the text.
"""

import numpy as np

from induction.alignment.grid import FIRST_SOURCE, FIRST_TARGET, SOURCES, TARGETS, Side, divide
from induction.arrays import Flags, Ints
from induction.jit import kernel

_LOWEST, _HIGHEST = range(2)  # columns of a token's reach: its partners on the other side
_NEIGHBOURS = ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))


def grow_diag_final_and(first: Side, second: Side, forward: Ints, backward: Ints) -> Ints:
    """Start from the links of both directions. Add neighbouring links of either while they reach a new
    token, and finally any that join two new tokens. `forward` has at most one link for each token of the
    first side, and `backward` for each of the second.
    """
    partner, mirror = np.full(len(first.tokens), -1), np.full(len(second.tokens), -1)
    partner[forward[:, 0]], mirror[backward[:, 1]] = forward[:, 1], backward[:, 0]
    links = np.empty((len(forward) + len(backward), 2), np.int64)
    taken = np.zeros(len(partner), bool), np.zeros(len(mirror), bool)
    links = links[: _grow(divide(first, second), partner, mirror, *taken, links)]
    return links[np.lexsort(links.T[::-1])]


def extract_phrases(first: Side, second: Side, links: Ints, longest: tuple[int, int]) -> Ints:
    """Rows of (start, end) on the first side and on the second, such that no link leaves the pair.

    A phrase begins and ends with a linked token.
    """
    reach = []
    for own, side in enumerate([first, second]):
        low, high = np.full(len(side.tokens), np.iinfo(np.int64).max), np.full(len(side.tokens), -1)
        np.minimum.at(low, links[:, own], links[:, 1 - own])
        np.maximum.at(high, links[:, own], links[:, 1 - own])
        reach.append(np.column_stack([low, high]))
    phrases = np.empty((len(second.tokens) * longest[1], 4), np.int64)
    return phrases[: _extract(reach[0], reach[1], second.starts, *longest, phrases)]


@kernel
def _grow(
    pieces: Ints, partner: Ints, mirror: Ints, first_taken: Flags, second_taken: Flags, links: Ints
) -> int:
    used = 0
    for number in range(len(pieces)):
        rows = range(pieces[number, FIRST_SOURCE], pieces[number, FIRST_SOURCE] + pieces[number, SOURCES])
        columns = range(pieces[number, FIRST_TARGET], pieces[number, FIRST_TARGET] + pieces[number, TARGETS])
        visited = used
        for a in rows:
            if partner[a] >= 0 and mirror[partner[a]] == a:
                used = _link(a, partner[a], first_taken, second_taken, links, used)
        while visited < used:
            for down, across in _NEIGHBOURS:
                a, b = links[visited, 0] + down, links[visited, 1] + across
                inside = rows.start <= a < rows.stop and columns.start <= b < columns.stop
                if (
                    inside
                    and (partner[a] == b or mirror[b] == a)
                    and not (first_taken[a] and second_taken[b])
                ):
                    used = _link(a, b, first_taken, second_taken, links, used)
            visited += 1
        for a in rows:
            if partner[a] >= 0 and not (first_taken[a] or second_taken[partner[a]]):
                used = _link(a, partner[a], first_taken, second_taken, links, used)
        for b in columns:
            if mirror[b] >= 0 and not (second_taken[b] or first_taken[mirror[b]]):
                used = _link(mirror[b], b, first_taken, second_taken, links, used)
    return used


@kernel
def _link(a: int, b: int, first_taken: Flags, second_taken: Flags, links: Ints, used: int) -> int:
    links[used, 0], links[used, 1], first_taken[a], second_taken[b] = a, b, True, True
    return used + 1


@kernel
def _extract(
    first: Ints, second: Ints, starts: Ints, first_longest: int, second_longest: int, phrases: Ints
) -> int:
    """`first` and `second` hold each token's lowest and highest partner."""
    used = 0
    for sentence in range(len(starts) - 1):
        for start in range(starts[sentence], starts[sentence + 1]):
            low, high = second[start, _LOWEST], second[start, _HIGHEST]
            for last in range(start, min(start + second_longest, starts[sentence + 1])):
                low, high = min(low, second[last, _LOWEST]), max(high, second[last, _HIGHEST])
                if second[start, _HIGHEST] < 0 or high - low >= first_longest:
                    break
                closed = second[last, _HIGHEST] >= 0
                for token in range(low, high + 1):
                    closed &= first[token, _LOWEST] >= start and first[token, _HIGHEST] <= last
                if closed:
                    phrases[used, 0], phrases[used, 1] = low, high + 1
                    phrases[used, 2], phrases[used, 3] = start, last + 1
                    used += 1
    return used
