"""An estimate of the probability outside a span, so that the beam can compare unlike items.

It ignores order. The units are cut into offers by a forward and a backward pass, and each word carries a
price, adjusted until the word is used about once (Sinkhorn scaling).
"""

from typing import NamedTuple

import numpy as np

from induction.arrays import Floats
from induction.jit import kernel
from induction.models.itg.memory import END, END_WORD, FIRST_WORD, START
from induction.models.itg.offers import Offers

_ROUNDS = 6
_DAMPING = 0.7


class Outlook(NamedTuple):
    """An item's merit is its inside probability times `before[start] * after[end] * prices[its words]`."""

    before: Floats
    after: Floats
    prices: Floats  # [first word, end word]; 1 for no words


@kernel
def look_ahead(offers: Offers, units: int, words: int, joining: float) -> Outlook:
    """`joining` is the weight of the rule that attaches one more offer."""
    spans, weights = offers
    before, after, prices = np.zeros(units + 1), np.zeros(units + 1), np.ones((words + 1, words + 1))
    demand = np.zeros((words + 1, words + 1))
    for offer in range(len(spans)):
        demand[spans[offer, FIRST_WORD], spans[offer, END_WORD]] += weights[offer] * joining
    price = np.empty(words)
    for word in range(words):
        price[word] = 1 / demand[word, word + 1]
    for _ in range(_ROUNDS):
        for first in range(words):
            for end in range(first + 1, words + 1):
                prices[first, end] = prices[first, end - 1] * price[end - 1]
        _passes(offers, prices, joining, before, after)
        demand = np.zeros((words + 1, words + 1))
        for offer in range(len(spans)):
            start, end = spans[offer, START], spans[offer, END]
            outside = before[start] * after[end] if start < end else 1.0
            demand[spans[offer, FIRST_WORD], spans[offer, END_WORD]] += weights[offer] * joining * outside
        for word in range(words):
            uses = 1e-12
            for first in range(word + 1):
                for end in range(word + 1, words + 1):
                    uses += demand[first, end] * prices[first, end]
            price[word] /= uses**_DAMPING
    return Outlook(before, after, prices)


@kernel
def _passes(offers: Offers, prices: Floats, joining: float, before: Floats, after: Floats) -> None:
    """Forward and backward sums over the units, scaled so that all ways together have weight 1."""
    spans, weights = offers
    units = len(before) - 1
    arcs = np.zeros((units + 1, units + 1))
    for offer in range(len(spans)):
        price = prices[spans[offer, FIRST_WORD], spans[offer, END_WORD]]
        arcs[spans[offer, START], spans[offer, END]] += weights[offer] * price * joining
    for place in range(units + 1):
        forward = backward = 0.0 if place else 1.0
        for other in range(place):
            forward += before[other] * arcs[other, place]
            backward += arcs[units - place, units - other] * after[units - other]
        before[place], after[units - place] = forward, backward
    for place in range(units + 1):
        after[place] /= before[units]
