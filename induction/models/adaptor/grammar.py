"""The grammar's state, and adding and removing its trees.

    Sentence -> Collocation+      Collocation -> Word+      Word -> Phoneme+

Collocation and Word are adapted. A collocation's tree is its string and a `label`, whose bit k is set if a
word starts k phonemes in.
"""

import math
from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Floats, Ints
from induction.corpus import CUT, FREE
from induction.jit import constant, inline, kernel
from induction.kernels import counts, restaurant
from induction.kernels.lattice import word_id
from induction.kernels.restaurant import ADD, IN_USE, REMOVE, SCORE, Franchise
from induction.kernels.substrings import Substrings
from induction.kernels.words import ROOT, Words, visit

SENTENCE, COLLOCATION = 0, 1  # items of `stops`
LABEL, NEXT = 0, 1  # columns of `labels`
ONLY_LEVEL = constant(0)


class Grammar(NamedTuple):
    words: Words
    collocations: Franchise  # whose dishes are trees
    stops: Floats  # the chance of the rule that ends a list
    first_label: Ints  # int32[string ids] into `labels`, or 0
    labels: Ints  # int64[1 + rows, 2], linked lists of each string's labels; some may have no table left
    contexts: Ints
    path: Ints


@inline
def tree(index: Substrings, start: int, end: int, label: int) -> int:
    return counts.pack(word_id(index, start, end), label)


@kernel
def read_label(cuts: Flags, start: int, end: int) -> int:
    label = 0
    for gap in range(start + 1, end):
        if cuts[gap]:
            label |= 1 << (gap - start)
    return label


@kernel
def write_label(cuts: Flags, start: int, end: int, label: int) -> None:
    cuts[start] = True
    for gap in range(start + 1, end):
        label >>= 1
        cuts[gap] = label & 1


@kernel
def fits(given: Ints, start: int, end: int, label: int) -> bool:
    """Whether the label has every cut and join that the linguist gave."""
    for gap in range(start + 1, end):
        label >>= 1
        if given[gap] != FREE and (given[gap] == CUT) != (label & 1):
            return False
    return True


@kernel
def list_label(grammar: Grammar, string: int, label: int) -> None:
    labels, row = grammar.labels, grammar.first_label[string]
    while row and labels[row, LABEL] != label:
        row = labels[row, NEXT]
    if not row:
        row = labels[0, IN_USE] + 1
        labels[0, IN_USE], labels[row, LABEL], labels[row, NEXT] = row, label, grammar.first_label[string]
        grammar.first_label[string] = row


@kernel
def visit_tree(
    grammar: Grammar,
    index: Substrings,
    start: int,
    end: int,
    label: int,
    change: int,
    random: np.random.Generator,
) -> float:
    """Add, remove or only score a collocation, and return its log-weight for the Metropolis-Hastings test.

    That is its probability, corrected at a new table for how each of its words makes the next more likely.
    """
    dish, exact = tree(index, start, end, label), 0.0
    if change == REMOVE and restaurant.unseat(grammar.collocations, ROOT, dish, random):
        exact = visit_words(grammar, index, start, end, label, change, random)
    parent = visit_words(grammar, index, start, end, label, SCORE, random)
    chance = restaurant.probability(grammar.collocations, ONLY_LEVEL, ROOT, dish, parent)
    if change == ADD and restaurant.seat(grammar.collocations, ONLY_LEVEL, ROOT, dish, parent, random):
        exact = visit_words(grammar, index, start, end, label, change, random)
        list_label(grammar, word_id(index, start, end), label)
    return math.log(chance) + (math.log(exact / parent) if exact else 0.0)


@kernel
def visit_words(
    grammar: Grammar,
    index: Substrings,
    start: int,
    end: int,
    label: int,
    change: int,
    random: np.random.Generator,
) -> float:
    """The probability of expanding a Collocation to this tree."""
    path, count = grammar.path, 1
    path[0] = start
    for gap in range(start + 1, end + 1):
        label >>= 1
        if label & 1 or gap == end:
            path[count], count = gap, count + 1
    chance = stop = grammar.stops[COLLOCATION]
    for step in range(count - 1):
        place = count - 2 - step if change == REMOVE else step
        chance *= visit(
            grammar.words, index, grammar.contexts, ONLY_LEVEL, path[place], path[place + 1], change, random
        )
        chance *= 1 - stop if step else 1.0
    return chance
