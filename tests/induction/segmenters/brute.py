"""Posteriors of tiny corpora by enumeration, written from the models' definitions."""

from collections import Counter, defaultdict
from itertools import compress, pairwise, product
from typing import NamedTuple

import numpy as np

from induction.corpus import CUT, FREE
from induction.kernels.lattice import cut_at_random, new_lattice, split_sentences
from induction.kernels.substrings import index_substrings


class Draw(NamedTuple):
    restaurant: tuple
    parameters: tuple  # (discount, strength)
    dish: object
    base: float = 1.0  # a new table pays this,
    parents: tuple = ()  # and makes these draws


def probability(draws):
    """Summed over every seating."""
    return sum(_seat(draws, {frozenset(): 1.0}).values())


def _seat(draws, seatings):
    """A seating is a set of ((restaurant, dish), (customers, tables))."""
    for draw in draws:
        key, (discount, strength) = (draw.restaurant, draw.dish), draw.parameters
        joined, opened = defaultdict(float), defaultdict(float)
        for seating, chance in seatings.items():
            seats = dict(seating)
            customers, tables = seats.get(key, (0, 0))
            here = [seat for (restaurant, _), seat in seating if restaurant == draw.restaurant]
            chance /= sum(seat[0] for seat in here) + strength
            if customers:
                old = frozenset((seats | {key: (customers + 1, tables)}).items())
                joined[old] += chance * (customers - discount * tables)
            new = frozenset((seats | {key: (customers + 1, tables + 1)}).items())
            opened[new] += chance * (strength + discount * sum(seat[1] for seat in here)) * draw.base
        for seating, chance in _seat(draw.parents, opened).items():
            joined[seating] += chance
        seatings = joined
    return seatings


def segmentations(corpus, longest):
    """Each allowed tuple of cuts, with its sentences of words."""
    for cuts in product(*((False, True) if gap == FREE else (gap == CUT,) for gap in corpus.given.tolist())):
        sentences = corpus.words(np.array(cuts))
        if all(len(word) <= longest for words in sentences for word in words):
            yield cuts, sentences


def groupings(items):
    for cuts in product((False, True), repeat=len(items) - 1):
        edges = [0, *compress(range(1, len(items)), cuts), len(items)]
        yield [tuple(items[start:end]) for start, end in pairwise(edges)]


def start(corpus, longest, new_chain):
    random = np.random.default_rng(0)
    index = index_substrings(corpus.phonemes, corpus.starts, longest)
    lattice = new_lattice(corpus, index, split_sentences(corpus, random), longest)
    cut_at_random(lattice, 0.5, random)
    return new_chain(lattice, longest, random)


def run(steps):
    for _ in steps:
        pass


def cuts_of(chain):
    return tuple(chain.lattice.cuts[:-1].tolist())


def distance(sample, times, weights):
    """Total variation between what `sample` returns and the outcomes' weights."""
    found, total = Counter(sample() for _ in range(times)), sum(weights.values())
    assert set(found) <= set(weights)
    return sum(abs(found[outcome] / times - weight / total) for outcome, weight in weights.items()) / 2
