"""Beam biparsing (Saers et al. 2009) that samples one derivation of a piece.

Items are finished in order of size, units plus words, and only the best of each size are built on. Each
keeps one of its derivations, drawn in proportion to its weight as they arrive, so the root's is a sample.
An item with an empty side is never built from others, and attaches by the regular rule only.
"""

from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.jit import inline, kernel
from induction.models.itg.memory import END, END_WORD, FIRST_WORD, INVERTED, LEFT, REGULAR, RIGHT, RULE, START
from induction.models.itg.offers import Offers, Settings
from induction.models.itg.outlook import Outlook

_NEXT, _CORNERS = 7, 8  # further columns of items: lists by size, and by each of four corners
_MOST_ITEMS = 200_000


class Chart(NamedTuple):
    items: Ints  # int32[_MOST_ITEMS, 12]; item 0 stands for none, and its _NEXT counts the others
    inside: Floats
    slots: Ints  # int32[word span, unit span], each span's item
    sizes: Ints  # the first item of each size
    best: Floats  # the highest merit of each size so far
    corners: Ints  # [4, unit position, word position], the first finished item with that corner


@kernel
def parse(
    offers: Offers, outlook: Outlook, rules: Floats, settings: Settings, random: np.random.Generator
) -> tuple[Ints, int, float]:
    """The items, the root's row and its inside probability. The row is 0 if the beam lost every parse."""
    units, words = len(outlook.before) - 1, len(outlook.prices) - 1
    chart = Chart(
        np.empty((_MOST_ITEMS, _CORNERS + 4), np.int32),
        np.empty(_MOST_ITEMS),
        np.zeros((_number(0, words + 1), _number(0, units + 1)), np.int32),
        np.zeros(units + words + 1, np.int32),
        np.zeros(units + words + 1),
        np.zeros((4, units + 1, words + 1), np.int32),
    )
    chart.items[0, _NEXT], chart.inside[0] = 0, 0.0
    _add(chart, outlook, offers.spans, offers.weights, settings.width / rules[REGULAR], 0.0, random)
    spans, weights = np.empty((4096, RIGHT + 1), np.int32), np.empty(4096)
    for size in range(2, units + words):
        for item in _survivors(chart, outlook, size, settings):
            used = _combine(chart, item, rules, spans, weights)
            _add(chart, outlook, spans[:used], weights[:used], 0.0, settings.width, random)
    root = chart.slots[_number(0, words), _number(0, units)]
    return chart.items, root, chart.inside[root]


@inline
def _number(start: int, end: int) -> int:
    return (end * (end + 1) >> 1) + start


@kernel
def _add(
    chart: Chart,
    outlook: Outlook,
    spans: Ints,
    weights: Floats,
    least: float,
    width: float,
    random: np.random.Generator,
) -> None:
    """Add derivations whose merit is at least `least`, and `width` times the best of their size.

    One unit or one word alone is always kept, so that any item can grow into a parse.
    """
    items, inside, slots, sizes, best, _ = chart
    before, after, prices = outlook
    for row in range(len(spans)):
        start, end, first, last = (
            spans[row, START],
            spans[row, END],
            spans[row, FIRST_WORD],
            spans[row, END_WORD],
        )
        size, weight = end - start + last - first, weights[row]
        merit = weight * prices[first, last] * (before[start] * after[end] if start < end else 1.0)
        if size > 1 and merit < max(min(least, best[size]), width * best[size]):
            continue
        item = slots[_number(first, last), _number(start, end)]
        if item == 0:
            item = items[0, _NEXT] + 1
            if item == len(items):
                continue
            slots[_number(first, last), _number(start, end)], items[0, _NEXT], inside[item] = item, item, 0.0
            if start < end and first < last:
                items[item, _NEXT], sizes[size] = sizes[size], item
        if start < end and first < last:
            best[size] = max(best[size], merit)
        inside[item] += weight
        if random.random() * inside[item] <= weight:
            for column in range(spans.shape[1]):
                items[item, column] = spans[row, column]


@kernel
def _survivors(chart: Chart, outlook: Outlook, size: int, settings: Settings) -> Ints:
    """The best items of a size, best first."""
    items, inside = chart.items, chart.inside
    before, after, prices = outlook
    kept, merits = np.empty(settings.beam + 1, np.int64), np.empty(settings.beam + 1)
    item, used, least = chart.sizes[size], 0, settings.width * chart.best[size]
    while item:
        merit = inside[item] * prices[items[item, FIRST_WORD], items[item, END_WORD]]
        merit *= before[items[item, START]] * after[items[item, END]]
        if merit >= least:
            place = used
            while place and merits[place - 1] < merit:
                kept[place], merits[place] = kept[place - 1], merits[place - 1]
                place -= 1
            kept[place], merits[place], used = item, merit, min(used + 1, settings.beam)
        item = items[item, _NEXT]
    return kept[:used]


@kernel
def _combine(chart: Chart, item: int, rules: Floats, spans: Ints, weights: Floats) -> int:
    """Finish an item, and write out its unions with the finished or one-sided items that it touches."""
    items, inside, slots, _, _, corners = chart
    used = 0
    for corner in range(4):
        unit_side, word_side = corner & 1, corner >> 1
        unit, word = items[item, START + unit_side], items[item, FIRST_WORD + word_side]
        rule = REGULAR if unit_side == word_side else INVERTED
        first = used
        other = corners[3 - corner, unit, word]
        while other and used < len(spans):
            spans[used, LEFT], used, other = other, used + 1, items[other, _CORNERS + 3 - corner]
        items[item, _CORNERS + corner], corners[corner, unit, word] = corners[corner, unit, word], item
        for axis in range(2 if rule == REGULAR else 0):
            at = word if axis else unit
            for far in range(at + 1, corners.shape[1 + axis]) if unit_side else range(at):
                span = _number(min(at, far), max(at, far))
                other = slots[span, 0] if axis else slots[0, span]
                if other and used < len(spans):
                    spans[used, LEFT], used = other, used + 1
        for row in range(first, used):
            other = spans[row, LEFT]
            for column in range(RULE):
                spans[row, column] = items[item, column]
            spans[row, START + unit_side] += (items[other, END] - items[other, START]) * (2 * unit_side - 1)
            spans[row, FIRST_WORD + word_side] += (items[other, END_WORD] - items[other, FIRST_WORD]) * (
                2 * word_side - 1
            )
            spans[row, RULE], spans[row, RIGHT - unit_side], spans[row, LEFT + unit_side] = rule, item, other
            weights[row] = rules[rule] * inside[item] * inside[other]
    return used
