"""Every place where one string stands either as one word or as the same two, so that all can change at once.

One sentence at a time, a frequent mistake is never undone, since its other tokens keep vouching for it.
"""

from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Ints
from induction.corpus import FREE
from induction.jit import inline, kernel
from induction.kernels.lattice import Lattice
from induction.kernels.substrings import UNIQUE, Substrings, substring_id


class Occurrences(NamedTuple):
    first: Ints  # int64[ids + 1] into `starts`
    starts: Ints  # int32, rising for each substring


def list_occurrences(index: Substrings) -> Occurrences:
    starts = np.repeat(np.arange(len(index.first) - 1, dtype=np.int32), np.diff(index.first))
    first = np.append(0, np.cumsum(np.bincount(index.ids, minlength=len(index.where))))
    return Occurrences(first, starts[np.argsort(index.ids, kind="stable")])


def new_sites(lattice: Lattice) -> Ints:
    """Room for the sites of one move. The few kinds that are commoner than one gap in fifty are not tried."""
    return np.zeros(100 + len(lattice.cuts) // 50, np.int64)


@kernel
def find_sites(
    lattice: Lattice,
    occurrences: Occurrences,
    gap: int,
    settle: bool,
    sites: Ints,
    random: np.random.Generator,
) -> int:
    """Write to `sites` the gaps that are like this one, and count them. Mostly there are none to try.

    Flipping the sites changes neither the answer nor the chance of trying, so the move is its own reverse.
    To `settle` is to leave out the sites in the other state, so that all agree afterwards. Nothing reverses
    that, so it is for the burn-in only.
    """
    index, given, cuts = lattice.substrings, lattice.given, lattice.cuts
    if given[gap] != FREE:
        return 0
    start, end = around(cuts, gap)
    string = substring_id(index, start, end)
    if string == UNIQUE:
        return 0
    first, last = occurrences.first[string], occurrences.first[string + 1]
    if random.random() * (last - first) > 1:  # so that each kind of site is tried about once in a sweep
        return 0
    count, reached, included = 0, 0, False
    for row in range(first, last):
        other = occurrences.starts[row]
        if other < reached:  # overlapping sites would disturb each other
            continue
        reached = other + end - start
        site = other + gap - start
        if _is_site(lattice, other, site, reached) and (cuts[site] == cuts[gap] or not settle):
            if count == len(sites):
                return 0
            sites[count], count, included = site, count + 1, included or other == start
    return count if included and count > 1 else 0


@inline
def around(cuts: Flags, gap: int) -> tuple[int, int]:
    """The nearest cuts on either side."""
    start, end = gap - 1, gap + 1
    while not cuts[start]:
        start -= 1
    while not cuts[end]:
        end += 1
    return start, end


@inline
def _is_site(lattice: Lattice, start: int, gap: int, end: int) -> bool:
    cuts = lattice.cuts
    site = cuts[start] and cuts[end] and lattice.given[gap] == FREE
    position = start + 1
    while site and position < end:
        site, position = position == gap or not cuts[position], position + 1
    return site
