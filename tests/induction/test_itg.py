"""The grammar's base measures, parser and restaurant, against their definitions."""

import math
from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from induction.alignment import model1
from induction.alignment.grid import Side, new_grid
from induction.control import Control
from induction.models.itg.chart import parse
from induction.models.itg.cooccurrence import cooccurrence
from induction.models.itg.memory import (
    COOCCURRENCE,
    CUSTOMERS,
    DISHES,
    INVERTED,
    LEFT,
    MODEL1,
    REGULAR,
    REUSED,
    RIGHT,
    RULE,
    SEATED,
    SIZE,
    new_memory,
    unseat,
)
from induction.models.itg.offers import Settings, make_offers, rule_weights
from induction.models.itg.outlook import look_ahead
from induction.models.itg.sampler import leaves, sweep
from induction.models.itg.text import new_text

FORMS = ["abcd", "cdab", "ab", "cde", "abe", "ecd", "abcd"]
GLOSSES = ["xy", "xy", "x", "yz", "x", "yz", "yx"]
UNITS, WORDS = Side.of(FORMS), Side.of(GLOSSES)
SETTINGS = Settings(0.6, 3.0, 0.1, 200, 0.0)  # a beam that keeps everything


def substrings(text):
    return {text[start:end] for start, end in combinations(range(len(text) + 1), 2)}


def cooccurrences():
    together = Counter(
        (form, gloss)
        for forms, glosses in zip(FORMS, GLOSSES, strict=True)
        for form in substrings(forms)
        for gloss in substrings(glosses)
    )
    weights = {
        (form, gloss): (count - 1) ** 2
        / ((sum(form in row for row in FORMS) - 1) * (sum(gloss in row for row in GLOSSES) - 1))
        for (form, gloss), count in together.items()
        if count > 1
    }
    return {pair: weight / sum(weights.values()) for pair, weight in weights.items()}


def unigram(tokens, rows):
    return math.prod("".join(rows).count(token) / len("".join(rows)) for token in tokens)


@cache
def translation_table(reverse):
    sides = [(WORDS, "xyz"), (UNITS, "abcde")]
    (source, sources), (target, targets) = sides[::-1] if reverse else sides
    grid = new_grid(source, target)
    rows = zip(grid.pair_source, grid.pair_target, model1.train(grid, 5, Control())[0], strict=True)
    return {(sources[i - 1], targets[j]): value for i, j, value in rows if i}


def model1_measure(form, gloss, lengths):
    if len(gloss) > 1:
        return 0
    if not form or not gloss:
        return SETTINGS.null * unigram(form, FORMS) * unigram(gloss, GLOSSES) * (lengths[len(form)] or 1)
    forward = math.prod(translation_table(False)[gloss, unit] for unit in form) * unigram(gloss, GLOSSES)
    backward = np.mean([translation_table(True)[unit, gloss] for unit in form]) * unigram(form, FORMS)
    return (1 - 2 * SETTINGS.null) * lengths[len(form)] * math.sqrt(forward * backward)


def pair_of(table):
    return "".join(FORMS)[table[0] : table[1]], "".join(GLOSSES)[table[2] : table[3]]


def grammar(memory, lengths):
    """P(form, gloss) by rule and split, as Neubig et al. define it."""
    tables, priors = memory.occupied(), cooccurrences()
    customers = tables[:, SIZE].sum() + SETTINGS.strength
    fresh = (SETTINGS.strength + SETTINGS.discount * len(tables)) / customers
    rule = fresh * (np.bincount(tables[:, RULE], minlength=4) + 1) / (len(tables) + 4)

    @cache
    def ways(form, gloss):
        own = sum(table[SIZE] - SETTINGS.discount for table in tables if pair_of(table) == (form, gloss))
        found = {
            (REUSED,): own / customers,
            (COOCCURRENCE,): rule[COOCCURRENCE] * priors.get((form, gloss), 0),
            (MODEL1,): rule[MODEL1] * model1_measure(form, gloss, lengths),
        }
        for cut, at in np.ndindex(len(form) + 1, len(gloss) + 1):
            for kind, (first, second) in (
                (REGULAR, (gloss[:at], gloss[at:])),
                (INVERTED, (gloss[at:], gloss[:at])),
            ):
                halves = (form[:cut], first), (form[cut:], second)
                if all(map(any, halves)) and (any if kind == REGULAR else all)(map(all, halves)):
                    weights = [sum(ways(*half).values()) for half in halves]
                    found[kind, cut, len(first)] = rule[kind] * math.prod(weights)
        return found

    return ways


@pytest.fixture
def trained():
    text, random = new_text(UNITS, WORDS, (5, 3), Control()), np.random.default_rng(0)
    memory, roots = new_memory(text, *cooccurrence(text, 1.0, Control())), np.zeros(len(FORMS), np.int64)
    for _ in range(5):
        memory, _ = sweep(text, memory, SETTINGS, roots, random, Control())
    return text, memory, roots


@pytest.mark.parametrize("number", [0, 3, 6])
def test_the_parser_sums_and_samples_every_derivation(trained, number):
    text, memory, roots = trained
    unseat(memory, text, roots[number])
    form, gloss, piece = FORMS[number], GLOSSES[number], text.pieces[number]
    rules, random = rule_weights(memory.totals, SETTINGS), np.random.default_rng(1)
    offers = make_offers(text, memory, piece, rules, SETTINGS)
    outlook = look_ahead(offers, piece[3], piece[1], rules[REGULAR])
    exact, seen, draws = grammar(memory, text.lengths)(form, gloss), Counter(), 4000
    for _ in range(draws):
        items, root, inside = parse(offers, outlook, rules, SETTINGS, random)
        rule = items[root, RULE]
        sizes = np.diff(items[items[root, LEFT], :4])[::2] if rule in (REGULAR, INVERTED) else ()
        seen[rule, *sizes] += 1
    total = sum(exact.values())
    assert inside * unigram(form, FORMS) * unigram(gloss, GLOSSES) == pytest.approx(total, rel=1e-5)
    assert sum(abs(seen[way] / draws - weight / total) for way, weight in exact.items()) < 0.06


def test_every_customer_is_a_sentence_or_a_larger_pair(trained):
    text, memory, roots = trained
    tables = memory.occupied()
    customers = np.bincount([*roots, *tables[:, LEFT], *tables[:, RIGHT]], minlength=len(memory.tables))
    assert np.array_equal(customers[1:], memory.tables[1:, SIZE])
    assert memory.totals[SEATED] == tables[:, SIZE].sum() > len(tables)
    for table in tables[tables[:, LEFT] > 0]:
        (form, gloss), (later, other) = (
            pair_of(memory.tables[table[LEFT]]),
            pair_of(memory.tables[table[RIGHT]]),
        )
        assert pair_of(table) == (form + later, other + gloss if table[RULE] == INVERTED else gloss + other)
    for root in roots:
        unseat(memory, text, root)
    assert len(memory.occupied()) == 0 and not memory.dishes[:, CUSTOMERS].any()
    assert memory.totals[: DISHES + 1].tolist() == [0] * DISHES + [len(cooccurrences())]


def test_the_leaves_tile_both_sides_with_pairs_that_have_tables(trained):
    text, memory, roots = trained
    spans = leaves(text, memory, roots)
    for side, columns in (UNITS, spans[:, :2]), (WORDS, spans[:, 2:]):
        assert sorted(token for span in columns for token in range(*span)) == list(range(len(side.tokens)))
    assert set(map(pair_of, spans)) == {pair_of(table) for table in memory.occupied() if not table[LEFT]}
