"""Resampling each piece's tree, and reading the trees out."""

import math

import numpy as np

from induction.alignment.grid import FIRST_SOURCE, FIRST_TARGET, SOURCES, TARGETS
from induction.arrays import Ints
from induction.control import Control
from induction.kernels.hyperparameters import Seating, draw, histogram
from induction.models.itg.chart import parse
from induction.models.itg.memory import (
    END,
    END_WORD,
    FIRST_WORD,
    INVERTED,
    LEFT,
    REGULAR,
    RIGHT,
    RULE,
    SIZE,
    START,
    Memory,
    seat,
    unseat,
    with_room,
)
from induction.models.itg.offers import Settings, make_offers, rule_weights
from induction.models.itg.outlook import look_ahead
from induction.models.itg.text import Text

_PARAMETER_STEPS = 5


def sweep(
    text: Text, memory: Memory, settings: Settings, roots: Ints, random: np.random.Generator, control: Control
) -> tuple[Memory, float]:
    """Resample the pieces in a random order, and sum their log-probabilities given the others."""
    likelihood = -float(np.log(text.unit_rarity).sum() + np.log(text.word_rarity).sum())
    for done, number in enumerate(random.permutation(len(roots)).tolist()):
        control.report("Parsing", done / len(roots))
        memory = with_room(memory, text.pieces[number : number + 1])
        roots[number], gain = _resample(text, memory, settings, text.pieces[number], roots[number], random)
        likelihood += gain
    return memory, likelihood


def _resample(
    text: Text, memory: Memory, settings: Settings, piece: Ints, root: int, random: np.random.Generator
) -> tuple[int, float]:
    """Replace a piece's tree, whose table is `root`, or 0 for none.

    Returns the new table, and the log of the piece's probability over that of its unigrams.
    """
    if root:
        unseat(memory, text, root)
    rules = rule_weights(memory.totals, settings)
    offers = make_offers(text, memory, piece, rules, settings)
    outlook = look_ahead(offers, piece[TARGETS], piece[SOURCES], rules[REGULAR])
    items, top, inside = parse(offers, outlook, rules, settings, random)
    if not 0 < inside < math.inf:
        return 0, 0.0
    return seat(memory, text, piece, items, int(top), settings.discount, random), math.log(inside)


def redraw_parameters(memory: Memory, settings: Settings, random: np.random.Generator) -> Settings:
    sizes = memory.occupied()[:, SIZE].astype(np.int64)
    if not len(sizes):
        return settings
    seats = Seating(np.array([[sizes.sum(), 1]]), np.array([[len(sizes), 1]]), histogram(sizes))
    discount, strength = settings.discount, settings.strength
    for _ in range(_PARAMETER_STEPS):
        discount, strength = draw(seats, discount, strength, random)
    return settings._replace(discount=discount, strength=strength)


def leaves(text: Text, memory: Memory, roots: Ints) -> Ints:
    """The spans in the text of every tree's leaves, down through the pairs that it reuses."""
    tables, parsed = memory.tables, roots > 0
    nodes, unit, word, found = (
        roots[parsed],
        text.pieces[parsed, FIRST_TARGET],
        text.pieces[parsed, FIRST_SOURCE],
        [],
    )
    # A table's own span is where it was first made, so only its size carries over.
    units, words = tables[:, END] - tables[:, START], tables[:, END_WORD] - tables[:, FIRST_WORD]
    while True:
        inner = tables[nodes, LEFT] > 0
        found.append(np.column_stack([unit, unit + units[nodes], word, word + words[nodes]])[~inner])
        if not inner.any():
            return np.concatenate(found)
        nodes, unit, word = nodes[inner], unit[inner], word[inner]
        left, right, inverted = tables[nodes, LEFT], tables[nodes, RIGHT], tables[nodes, RULE] == INVERTED
        nodes, unit = np.append(left, right), np.append(unit, unit + units[left])
        word = np.append(word + inverted * words[right], word + ~inverted * words[left])
