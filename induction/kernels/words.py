"""Word restaurants over a phoneme n-gram: the part that the monolingual segmenters have in common."""

from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.corpus import JOIN, EncodedCorpus
from induction.jit import constant, inline, kernel
from induction.kernels import restaurant
from induction.kernels.lattice import Lattice, cell, starts_before, word_id
from induction.kernels.phonotactics import (
    Phonotactics,
    blank,
    count_word,
    new_phonotactics,
    new_predictions,
    predict,
    span_probability,
)
from induction.kernels.restaurant import ADD, IN_USE, REMOVE, Franchise
from induction.kernels.substrings import Substrings

ROOT = constant(0)  # the context of level 0


class Base(NamedTuple):
    """The distribution of new words: P(phonemes), times a weight for the length."""

    phonotactics: Phonotactics
    learns: bool  # whether each table at level 0 trains the n-gram; if not, only `lengths` counts
    lengths: Floats  # by number of phonemes; the last serves for longer words too


class Words(NamedTuple):
    franchise: Franchise
    base: Base
    tables: Ints  # int32[word ids], at level 0; spares most look-ups of words that nobody uses
    predictions: Floats
    journal: Ints  # int64[1 + J, 3] of (start, end, change) for each table opened or closed at level 0

    def with_room(self, words: int) -> "Words":
        return self._replace(
            franchise=restaurant.with_room(self.franchise, words * len(self.franchise.parameters))
        )


def uniform_base(corpus: EncodedCorpus, lengths: Floats) -> Base:
    """Every string of a length is as likely as another. `lengths[k]` is the probability of k phonemes."""
    strings = float(len(corpus.symbols)) ** np.arange(len(lengths))
    return Base(new_phonotactics(corpus.phonemes, 1), False, np.maximum(lengths / strings, 1e-200))


def phonotactic_base(corpus: EncodedCorpus, order: int) -> Base:
    """A phoneme n-gram that learns from the words drawn from it."""
    return Base(new_phonotactics(corpus.phonemes, order), True, np.ones(1))


def new_words(
    lattice: Lattice, base: Base, parameters: list[tuple[float, float]], longest_piece: int, visits: int
) -> Words:
    """`visits` is the most words that one proposal adds and removes."""
    return Words(
        restaurant.new_franchise(0, 0, 0, parameters, visits * len(parameters)),
        base._replace(phonotactics=blank(base.phonotactics), lengths=base.lengths.copy()),
        np.zeros(len(lattice.substrings.where) + len(lattice.cuts), np.int32),
        new_predictions(base.phonotactics, longest_piece),
        np.zeros((1 + visits, 3), np.int64),
    )


@kernel
def visit(
    words: Words,
    index: Substrings,
    contexts: Ints,
    top: int,
    start: int,
    end: int,
    change: int,
    random: np.random.Generator,
) -> float:
    """Add, remove or only score a word in `contexts[top]`. Returns its probability given all the others."""
    franchise, word = words.franchise, word_id(index, start, end)
    if change == REMOVE and restaurant.unseat_chain(franchise, contexts, top, word, random):
        _count(words, index, start, end, change)
    _predict_phonemes(words, start, end)
    base = _base_probability(words, 0, end - start)
    probability = restaurant.chain_probability(franchise, contexts, top, word, base)
    if change == ADD and restaurant.seat_chain(franchise, contexts, top, word, base, random):
        _count(words, index, start, end, change)
    return probability


@kernel
def price_arcs(words: Words, lattice: Lattice, first: int, last: int, prices: Floats) -> None:
    """Write the probability at level 0 of every word between two positions to `prices`."""
    franchise, tables = words.franchise, words.tables
    index, given, earliest = lattice.substrings, lattice.given, lattice.earliest
    _predict_phonemes(words, first, last)
    scale, back_off = restaurant.shares(franchise, 0, ROOT)
    for end in range(first + 1, last + 1):
        for start in starts_before(given, earliest, first, end):
            if given[start] == JOIN:
                continue
            price = back_off * _base_probability(words, start - first, end - first)
            word = word_id(index, start, end)
            if tables[word]:
                price += scale * restaurant.own_weight(franchise, 0, ROOT, word)
            prices[cell(prices, first, start, end)] = price


@inline
def mark(words: Words) -> None:
    restaurant.mark(words.franchise)
    words.journal[0, IN_USE] = 0


@kernel
def undo(words: Words, index: Substrings) -> None:
    restaurant.undo(words.franchise)
    journal = words.journal
    rows, journal[0, IN_USE] = journal[0, IN_USE], len(journal)
    for row in range(rows, 0, -1):
        _count(words, index, journal[row, 0], journal[row, 1], -journal[row, 2])
    mark(words)


@inline
def _predict_phonemes(words: Words, first: int, last: int) -> None:
    if words.base.learns:
        predict(words.base.phonotactics, first, last, words.predictions)


@inline
def _base_probability(words: Words, start: int, end: int) -> float:
    """Of a span counted from the start of what `_predict_phonemes` was last called on."""
    weight = words.base.lengths[min(end - start, len(words.base.lengths) - 1)]
    return weight * span_probability(words.predictions, start, end) if words.base.learns else weight


@kernel
def _count(words: Words, index: Substrings, start: int, end: int, change: int) -> None:
    words.tables[word_id(index, start, end)] += change
    if words.base.learns:
        count_word(words.base.phonotactics, start, end, change)
    journal = words.journal
    row = journal[0, IN_USE] + 1
    if row < len(journal):
        journal[0, IN_USE], journal[row, 0], journal[row, 1], journal[row, 2] = row, start, end, change
