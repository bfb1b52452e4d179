"""The inside algorithm, and sampling of trees, for the grammar with its counts held still.

That is a PCFG in which each remembered tree is a rule (Johnson, Griffiths and Goldwater 2007).
"""

from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.corpus import JOIN
from induction.jit import inline, kernel
from induction.kernels import restaurant
from induction.kernels.lattice import Lattice, cell, choose, starts_before, word_id
from induction.kernels.words import ROOT, price_arcs
from induction.models.adaptor.grammar import (
    COLLOCATION,
    LABEL,
    NEXT,
    ONLY_LEVEL,
    SENTENCE,
    Grammar,
    fits,
    tree,
)


class Chart(NamedTuple):
    """Room to work in. The first three are indexed by `cell`."""

    words: Floats  # a span as one Word
    lists: Floats  # as Word+
    collocations: Floats  # as a Collocation that follows any earlier ones, rescaled
    totals: Floats  # [phonemes + 1], of the collocations that end here
    weights: Floats


def new_chart(longest: int, longest_piece: int) -> Chart:
    spans = (longest_piece + 1, longest)
    return Chart(
        np.zeros(spans), np.zeros(spans), np.zeros(spans), np.zeros(longest_piece + 1), np.zeros(longest)
    )


@kernel
def inside_lists(grammar: Grammar, lattice: Lattice, chart: Chart, first: int, last: int) -> None:
    words, lists, stop = chart.words, chart.lists, grammar.stops[COLLOCATION]
    price_arcs(grammar.words, lattice, first, last, words)
    lists[: last - first + 1] = 0.0
    for end in range(first + 1, last + 1):
        for start in starts_before(lattice.given, lattice.earliest, first, end):
            if lattice.given[start] == JOIN:
                continue
            price = words[cell(words, first, start, end)]
            lists[cell(lists, first, start, end)] += price * stop
            earlier, longer = lists[start - first], lists[end - first][end - start :]
            for length in range(len(longer)):
                longer[length] += earlier[length] * (price * (1 - stop))


@kernel
def inside_sentence(
    grammar: Grammar, lattice: Lattice, outer: Lattice, chart: Chart, first: int, last: int
) -> None:
    """`outer` is the lattice of collocations, which may span the cuts that the linguist gave."""
    inside_lists(grammar, lattice, chart, first, last)
    lists, collocations, totals = chart.lists, chart.collocations, chart.totals
    scale, back_off = restaurant.shares(grammar.collocations, ONLY_LEVEL, ROOT)
    totals[0] = 1.0
    for end in range(first + 1, last + 1):
        carry, total = 1 - grammar.stops[SENTENCE], 0.0
        collocations[end - first] = 0.0
        for start in starts_before(outer.given, outer.earliest, first, end):
            if outer.given[start] == JOIN:
                continue
            weight = back_off * lists[cell(lists, first, start, end)]
            row = grammar.first_label[word_id(lattice.substrings, start, end)]
            while row:
                weight += scale * _remembered(grammar, lattice, start, end, row)
                row = grammar.labels[row, NEXT]
            collocations[cell(collocations, first, start, end)] = weight * carry
            total += weight * carry
            carry /= totals[start - first]
        totals[end - first] = total


@kernel
def sample_sentence(
    grammar: Grammar,
    lattice: Lattice,
    outer: Lattice,
    chart: Chart,
    first: int,
    last: int,
    parse: Ints,
    random: np.random.Generator,
) -> int:
    """Write collocations' edges and labels at the end of `parse`'s two rows, and return where they begin."""
    longest, end, place = chart.collocations.shape[1], last, parse.shape[1] - 1
    scale, back_off = restaurant.shares(grammar.collocations, ONLY_LEVEL, ROOT)
    parse[0, place] = end
    while end > first:
        length = 1 + choose(chart.collocations[end - first], longest, random)
        start = outer.earliest[end] if length == longest else end - length
        # One pass keeps each remembered tree with its share of the weight so far.
        total, label = back_off * chart.lists[cell(chart.lists, first, start, end)], -1
        row = grammar.first_label[word_id(lattice.substrings, start, end)]
        while row:
            weight = scale * _remembered(grammar, lattice, start, end, row)
            total += weight
            if random.random() * total < weight:
                label = grammar.labels[row, LABEL]
            row = grammar.labels[row, NEXT]
        if label < 0:
            label = sample_label(grammar, lattice, chart, first, start, end, random)
        end, place = start, place - 1
        parse[0, place], parse[1, place] = start, label
    return place


@kernel
def sample_label(
    grammar: Grammar,
    lattice: Lattice,
    chart: Chart,
    first: int,
    start: int,
    end: int,
    random: np.random.Generator,
) -> int:
    """Divide a span into words, from the last to the first."""
    words, lists, weights, stop = chart.words, chart.lists, chart.weights, grammar.stops[COLLOCATION]
    if end - start > len(weights):
        return 0
    label = 0
    while end > start:
        weights[:] = 0.0
        for gap in starts_before(lattice.given, lattice.earliest, start, end):
            if lattice.given[gap] != JOIN:
                before = stop if gap == start else (1 - stop) * lists[cell(lists, first, start, gap)]
                weights[end - gap - 1] = before * words[cell(words, first, gap, end)]
        end -= 1 + choose(weights, len(weights), random)
        label |= 1 << (end - start)
    return label & ~1


@inline
def _remembered(grammar: Grammar, lattice: Lattice, start: int, end: int, row: int) -> float:
    label = grammar.labels[row, LABEL]
    if not fits(lattice.given, start, end, label):
        return 0.0
    return restaurant.own_weight(
        grammar.collocations, ONLY_LEVEL, ROOT, tree(lattice.substrings, start, end, label)
    )
