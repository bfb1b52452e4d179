"""Forward filtering and backward sampling over (end of word, class)."""

from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.corpus import JOIN
from induction.jit import constant, inline, kernel
from induction.kernels import restaurant
from induction.kernels.lattice import Lattice, cell, choose, starts_before, word_id
from induction.kernels.restaurant import Franchise
from induction.kernels.words import ROOT, Words, price_arcs

CLASS_LEVEL = constant(1)  # of both franchises; level 0 is what all classes share

_SCALE, _BACK_OFF = range(2)  # columns of `Trellis.shares`


class Trellis(NamedTuple):
    """Room to work in. Class K stands for the sentence's edge."""

    prices: Floats
    transitions: Floats  # [K + 1, K + 1]
    shares: Floats  # [K, 2], each class's (scale, back-off) for words
    ending: Floats  # [phonemes + 1, K], a word of this class ends here; rescaled to sum to 1
    starting: Floats  # [phonemes + 1, K], one starts here
    totals: Floats  # [phonemes + 1], what `ending` was divided by
    weights: Floats


def new_trellis(classes: int, longest: int, longest_piece: int) -> Trellis:
    rows = longest_piece + 1
    shapes = [(rows, longest), (classes + 1, classes + 1), (classes, 2), (rows, classes), (rows, classes)]
    return Trellis(*map(np.zeros, [*shapes, (rows,), (max(rows, classes),)]))


@inline
def class_context(label: int) -> int:
    return ROOT + 1 + label


@kernel
def forward(
    words: Words, order: Franchise, lattice: Lattice, trellis: Trellis, first: int, last: int
) -> None:
    prices, transitions, shares, ending, starting, totals, _ = trellis
    classes = len(shares)
    price_arcs(words, lattice, first, last, prices)
    _tabulate(words.franchise, order, trellis)
    totals[0] = 1.0
    for label in range(classes):
        starting[0, label] = transitions[classes, label]
    for end in range(first + 1, last + 1):
        if lattice.given[end] == JOIN:
            continue
        row, carry, total = end - first, 1.0, 0.0
        ending[row], starting[row] = 0.0, 0.0
        for start in starts_before(lattice.given, lattice.earliest, first, end):
            if lattice.given[start] == JOIN:
                continue
            word, price = word_id(lattice.substrings, start, end), prices[cell(prices, first, start, end)]
            for label in range(classes):
                weight = starting[start - first, label] * _emission(words, shares, label, word, price) * carry
                ending[row, label] += weight
                total += weight
            carry /= totals[start - first]
        totals[row] = total
        for label in range(classes):
            ending[row, label] /= total
            for following in range(classes):
                starting[row, following] += ending[row, label] * transitions[label, following]


@kernel
def sample_backward(
    words: Words,
    lattice: Lattice,
    trellis: Trellis,
    first: int,
    last: int,
    parse: Ints,
    random: np.random.Generator,
) -> int:
    """Write the cuts and classes drawn at the end of `parse`'s two rows, and return where they begin."""
    prices, transitions, shares, ending, starting, totals, weights = trellis
    end, label, place = last, len(shares), parse.shape[1] - 1
    parse[0, place], parse[1, place] = end, label
    while end > first:
        for previous in range(len(shares)):
            weights[previous] = ending[end - first, previous] * transitions[previous, label]
        label, carry, count = choose(weights, len(shares), random), 1.0, 0
        for start in starts_before(lattice.given, lattice.earliest, first, end):
            weights[count] = 0.0
            if lattice.given[start] != JOIN:
                word, price = word_id(lattice.substrings, start, end), prices[cell(prices, first, start, end)]
                weights[count] = (
                    starting[start - first, label] * _emission(words, shares, label, word, price) * carry
                )
                carry /= totals[start - first]
            count += 1
        end, place = end - 1 - choose(weights, count, random), place - 1
        parse[0, place], parse[1, place] = end, label
    return place


@kernel
def _tabulate(emissions: Franchise, order: Franchise, trellis: Trellis) -> None:
    transitions, shares = trellis.transitions, trellis.shares
    for following in range(len(transitions)):
        shared = restaurant.probability(order, 0, ROOT, following, 1 / len(transitions))
        for label in range(len(transitions)):
            transitions[label, following] = restaurant.probability(
                order, CLASS_LEVEL, class_context(label), following, shared
            )
    for label in range(len(shares)):
        shares[label, _SCALE], shares[label, _BACK_OFF] = restaurant.shares(
            emissions, CLASS_LEVEL, class_context(label)
        )


@inline
def _emission(words: Words, shares: Floats, label: int, word: int, price: float) -> float:
    own = 0.0
    if words.tables[word]:
        own = restaurant.own_weight(words.franchise, CLASS_LEVEL, class_context(label), word)
    return shares[label, _SCALE] * own + shares[label, _BACK_OFF] * price
