"""Sampling words under a hierarchical Pitman-Yor n-gram, a sentence at a time and a type at a time.

A sentence's proposal holds the counts still within it. A Metropolis-Hastings test corrects for that.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from induction.arrays import Ints
from induction.jit import borrowing, constant, kernel
from induction.kernels import counts, hyperparameters, restaurant
from induction.kernels.chains import BATCH, Chain, most_words
from induction.kernels.histories import EDGE, EDGE_BASE, Chart, forward, new_chart, sample_backward
from induction.kernels.lattice import Lattice, accepts, read_path, word_id, write_path
from induction.kernels.restaurant import ADD, REMOVE, SCORE, STRENGTH
from induction.kernels.sites import Occurrences, find_sites, list_occurrences, new_sites
from induction.kernels.substrings import Substrings
from induction.kernels.words import ROOT, Base, Words, mark, new_words, undo, visit

_FIRST = constant(0)


class Prior(NamedTuple):
    base: Base
    parameters: list[tuple[float, float]]  # each level's (discount, strength), the unigram's first
    infer: bool  # whether to sample those after the burn-in


def starting_parameters(
    phonemes: int, order: int, discount: float, strength: float
) -> list[tuple[float, float]]:
    """Histories start weak. Sampled from the first, they grow strong enough to explain any cuts at all."""
    return [(discount, 1 + phonemes / 100)] + [(discount, strength)] * (order - 1)


class Scratch(NamedTuple):
    old: Ints
    new: Ints
    contexts: Ints
    sites: Ints


class NgramChain(Chain):
    def __init__(self, lattice: Lattice, longest: int, random: np.random.Generator, prior: Prior) -> None:
        super().__init__(lattice, longest, random)
        self.prior, self.order = prior, len(prior.parameters)
        base = prior.base._replace(lengths=prior.base.lengths * (1 - EDGE_BASE))
        cuts, sites = self.longest_piece + 1, new_sites(lattice)
        visits = 2 * max(cuts, len(sites) * (self.order + 1))
        self.words = new_words(lattice, base, prior.parameters, self.longest_piece, visits)
        self.chart = new_chart(self.order, longest, self.longest_piece)
        old, new, contexts = (np.zeros(size, np.int64) for size in (cuts, cuts, self.order))
        self.scratch = Scratch(old, new, contexts, sites)
        self.occurrences = list_occurrences(lattice.substrings)

    def sweep(self, heat: float) -> Iterator[None]:
        if self.prior.infer and heat == 0 and not self.fresh:
            hyperparameters.resample(self.words.franchise, range(self.order), self.random)
        else:
            # At first the unigram is about as strong as there are words, so that new words come easily.
            strength = self.prior.parameters[0][STRENGTH]
            boost = max(len(self.lattice.cuts) / 3 / strength, 1.0)
            self.words.franchise.parameters[0, STRENGTH] = strength * boost**heat
        yield from super().sweep(heat)
        yield from self.flip_types(settle=heat > 0)

    def visit(self, pieces: Ints) -> float:
        self.words = self.words.with_room(most_words(pieces))
        return _resample(self.words, self.lattice, self.chart, self.scratch, pieces, self.fresh, self.random)

    def flip_types(self, settle: bool) -> Iterator[None]:
        gap = 0
        while gap < len(self.lattice.cuts):
            self.words = self.words.with_room(len(self.words.journal))
            gap = _flip_types(
                self.words, self.lattice, self.occurrences, self.scratch, gap, settle, self.random
            )
            yield


@borrowing
def _resample(
    words: Words,
    lattice: Lattice,
    chart: Chart,
    scratch: Scratch,
    pieces: Ints,
    fresh: bool,
    random: np.random.Generator,
) -> float:
    index, contexts, total = lattice.substrings, scratch.contexts, 0.0
    for piece in range(len(pieces)):
        first, last = pieces[piece, 0], pieces[piece, 1]
        old = scratch.old[: read_path(lattice.cuts, first, last, scratch.old)]
        if fresh:
            total += _visit_path(words, index, contexts, old, _FIRST, len(old), ADD, random)
            continue
        mark(words)
        before = _visit_path(words, index, contexts, old, _FIRST, len(old), REMOVE, random)
        forward(words, lattice, chart, first, last)
        new = scratch.new[sample_backward(words.franchise, chart, first, last, scratch.new, random) :]
        proposal = _visit_path(words, index, contexts, new, _FIRST, len(new), SCORE, random)
        proposal -= _visit_path(words, index, contexts, old, _FIRST, len(old), SCORE, random)
        after = _visit_path(words, index, contexts, new, _FIRST, len(new), ADD, random)
        if accepts(after - before - proposal, random):
            write_path(lattice.cuts, new)
            total += after
        else:
            undo(words, index)
            total += before
    return total


@borrowing
def _flip_types(
    words: Words,
    lattice: Lattice,
    occurrences: Occurrences,
    scratch: Scratch,
    first: int,
    settle: bool,
    random: np.random.Generator,
) -> int:
    """For gaps from `first` on, propose to flip all the sites like each. Returns the gap to go on from."""
    cuts, sites = lattice.cuts, scratch.sites
    last = min(first + BATCH, len(cuts))
    for gap in range(first, last):
        if restaurant.is_crowded(words.franchise):
            return gap
        count = find_sites(lattice, occurrences, gap, settle, sites, random)
        if count == 0:
            continue
        mark(words)
        ratio, backward = 0.0, random.random() < 0.5  # the reverse move takes the sites in the other order
        for step in range(count):
            site = sites[count - 1 - step if backward else step]
            ratio -= _visit_around(words, lattice, scratch, site, REMOVE, random)
            cuts[site] = not cuts[site]
            ratio += _visit_around(words, lattice, scratch, site, ADD, random)
        if not accepts(ratio, random):
            undo(words, lattice.substrings)
            for step in range(count):
                cuts[sites[step]] = not cuts[sites[step]]
    return last


@kernel
def _visit_around(
    words: Words, lattice: Lattice, scratch: Scratch, gap: int, change: int, random: np.random.Generator
) -> float:
    """Visit the words that touch a gap, and those that have them in their history."""
    cuts, edges, history = lattice.cuts, lattice.edges, len(words.franchise.parameters) - 1
    start, end, before, after = gap, gap, -1, -1
    while before < history and not edges[start]:
        start -= 1
        before += cuts[start]
    while after < history and not edges[end]:
        end += 1
        after += cuts[end]
    path = scratch.old[: read_path(cuts, start, end, scratch.old)]
    last = len(path) if after < history else len(path) - 1
    return _visit_path(words, lattice.substrings, scratch.contexts, path, before, last, change, random)


@kernel
def _visit_path(
    words: Words,
    index: Substrings,
    contexts: Ints,
    path: Ints,
    first: int,
    last: int,
    change: int,
    random: np.random.Generator,
) -> float:
    """The log-probability of the words from `first` up to `last`, where the one after them all is the EDGE.

    Removal retraces the steps of addition.
    """
    franchise, total = words.franchise, 0.0
    contexts[0] = ROOT
    for step in range(last - first):
        place = last - 1 - step if change == REMOVE else first + step
        top = min(len(franchise.parameters) - 1, place + 1)
        for level in range(1, top + 1):
            older = EDGE if level > place else word_id(index, path[place - level], path[place - level + 1])
            contexts[level] = counts.extend(contexts[level - 1], older)
        if place == len(path) - 1:
            chance = restaurant.visit_chain(franchise, contexts, top, EDGE, EDGE_BASE, change, random)
        else:
            chance = visit(words, index, contexts, top, path[place], path[place + 1], change, random)
        total += math.log(chance)
    return total
