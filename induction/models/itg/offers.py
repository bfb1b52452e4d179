"""The ways to generate a span of a piece in one step: by reusing a pair, or from the base measure."""

import math
from typing import NamedTuple

import numpy as np

from induction.alignment.grid import FIRST_SOURCE, FIRST_TARGET, SOURCES, TARGETS, matrix
from induction.arrays import Floats, Ints
from induction.jit import inline, kernel
from induction.kernels import counts
from induction.kernels.substrings import UNIQUE, Substrings, substring_id
from induction.models.itg.memory import (
    COOCCURRENCE,
    CUSTOMERS,
    MODEL1,
    NOTHING,
    PRIOR,
    REUSED,
    SEATED,
    TABLES,
    Memory,
    key,
)
from induction.models.itg.text import Text


class Settings(NamedTuple):
    discount: float
    strength: float
    null: (
        float  # the share of the Model 1 measure that goes to pairs with no units, and to those with no words
    )
    beam: int
    width: float


class Offers(NamedTuple):
    spans: Ints  # int32[O, 5], an item's columns up to RULE. An empty side runs from 0 to 0.
    weights: Floats


@kernel
def rule_weights(totals: Ints, settings: Settings) -> Floats:
    """P(a new table, made by each rule), and at REUSED what one customer adds to a dish's probability."""
    weights, tables = np.empty(REUSED + 1), 0
    for rule in range(REUSED):
        tables += totals[rule]
    weights[REUSED] = 1 / (totals[SEATED] + settings.strength)
    fresh = (settings.strength + settings.discount * tables) * weights[REUSED]
    for rule in range(REUSED):
        weights[rule] = fresh * (totals[rule] + 1) / (tables + REUSED)
    return weights


@kernel
def make_offers(text: Text, memory: Memory, piece: Ints, rules: Floats, settings: Settings) -> Offers:
    forms, form_rarity = _spans(
        text.forms, text.unit_rarity, memory.in_use[0], piece[FIRST_TARGET], piece[TARGETS]
    )
    glosses, gloss_rarity = _spans(
        text.glosses, text.word_rarity, memory.in_use[1], piece[FIRST_SOURCE], piece[SOURCES]
    )
    most = 2 * len(forms) * len(glosses) + (piece[TARGETS] * len(text.lengths) + 1) * (piece[SOURCES] + 1)
    spans, weights = np.empty((most, 5), np.int32), np.empty(most)
    used = _model1(text, piece, rules[MODEL1], settings.null, spans, weights)
    dishes, priors = memory.dishes, memory.priors
    for f in range(len(forms)):
        for g in range(len(glosses)):
            slot = counts.find(dishes, key(forms[f, 0], glosses[g, 0]))
            if dishes[slot, counts.KEY] == counts.EMPTY:
                continue
            own = dishes[slot, CUSTOMERS] - settings.discount * dishes[slot, TABLES]
            for rule, weight in (REUSED, own), (COOCCURRENCE, priors[dishes[slot, PRIOR]]):
                _describe(spans, used, forms[f, 1], forms[f, 2], glosses[g, 1], glosses[g, 2], rule)
                weights[used] = weight * rules[rule] * form_rarity[f] * gloss_rarity[g]
                used += weight > 0
    return Offers(spans[:used], weights[:used])


@kernel
def _spans(index: Substrings, rarity: Floats, in_use: Ints, first: int, size: int) -> tuple[Ints, Floats]:
    """Rows of (phrase, start, end) for the empty phrase and those in some dish, and the rarity of each."""
    most = index.first[first + size] - index.first[first] + 1
    spans, rarities, used = np.zeros((most, 3), np.int64), np.ones(most), 1
    spans[0, 0] = NOTHING
    for start in range(size):
        product = 1.0
        for end in range(start + 1, size + 1):
            phrase = substring_id(index, first + start, first + end)
            if phrase == UNIQUE:
                break
            product *= rarity[first + end - 1]
            if in_use[phrase - NOTHING]:
                spans[used, 0], spans[used, 1], spans[used, 2], rarities[used] = phrase, start, end, product
                used += 1
    return spans[:used], rarities[:used]


@kernel
def _model1(text: Text, piece: Ints, scale: float, null: float, spans: Ints, weights: Floats) -> int:
    """Units with one word, by the geometric mean of Model 1 in both directions; and either side alone."""
    unit_lift, word_lift, lengths = matrix(text.unit_lift, piece), matrix(text.word_lift, piece), text.lengths
    units, words, used = piece[TARGETS], piece[SOURCES], 0
    for word in range(words):
        _describe(spans, used, 0, 0, word, word + 1, MODEL1)
        weights[used] = scale * null
        used += 1
    for start in range(units):
        for word in range(words + 1):
            product, total = 1.0, 0.0
            for end in range(start + 1, min(start + len(lengths) - 1, units) + 1):
                product, total = product * unit_lift[end - 1, word], total + word_lift[end - 1, word]
                share = (1 - 2 * null) * math.sqrt(product * total / (end - start)) if word else null
                _describe(spans, used, start, end, max(word - 1, 0), word, MODEL1)
                weights[used] = scale * lengths[end - start] * share
                used += 1
    return used


@inline
def _describe(spans: Ints, row: int, start: int, end: int, first_word: int, end_word: int, rule: int) -> None:
    spans[row, 0], spans[row, 1], spans[row, 2], spans[row, 3], spans[row, 4] = (
        start,
        end,
        first_word,
        end_word,
        rule,
    )
