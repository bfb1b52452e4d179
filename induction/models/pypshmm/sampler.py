"""Blocked sampling of a sentence's words and their classes, with a Metropolis-Hastings test.

A class follows the one before it, and a word follows its class. Each backs off to what all classes share.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from induction.arrays import Ints
from induction.jit import borrowing, kernel
from induction.kernels import hyperparameters, restaurant
from induction.kernels.chains import Chain, most_words
from induction.kernels.lattice import Lattice, accepts, read_path, write_path
from induction.kernels.ngram import NgramChain, Prior, starting_parameters
from induction.kernels.restaurant import ADD, REMOVE, SCORE, Franchise
from induction.kernels.substrings import Substrings
from induction.kernels.words import ROOT, Base, Words, mark, new_words, undo, visit
from induction.models.pypshmm.trellis import (
    CLASS_LEVEL,
    Trellis,
    class_context,
    forward,
    new_trellis,
    sample_backward,
)

_TRANSITIONS = [(0.1, 10.0), (0.1, 1.0)]  # (discount, strength) until the burn-in ends
_STRENGTH = 30.0  # the bigram should cut too much, since classes join words more readily than split them
_BIGRAM_HEAT = 0.5


class Model(NamedTuple):
    words: Words
    order: Franchise  # of the classes
    classes: int
    labels: Ints  # [N + 1], the class of the word that starts here
    contexts: Ints


class ClassChain(Chain):
    def __init__(
        self, lattice: Lattice, longest: int, random: np.random.Generator, base: Base, classes: int
    ) -> None:
        super().__init__(lattice, longest, random)
        visits = 2 * (self.longest_piece + 1)
        parameters = starting_parameters(len(lattice.cuts), 2, 0.1, _STRENGTH)
        self.model = Model(
            new_words(lattice, base, parameters, self.longest_piece, visits),
            restaurant.new_franchise(0, 0, 0, _TRANSITIONS, 2 * visits),
            classes,
            random.integers(classes, size=len(lattice.cuts), dtype=np.int8),
            np.array([ROOT, ROOT]),
        )
        self.trellis = new_trellis(classes, longest, self.longest_piece)
        self.parses = np.zeros((2, 2, self.longest_piece + 1), np.int64)
        self.bigram = NgramChain(lattice, longest, random, Prior(base, parameters, infer=False))
        self.visit(self.pieces[:0])  # compiles now, while the caller shows that it is preparing

    def sweep(self, heat: float) -> Iterator[None]:
        """Classes mean nothing until there are words, so a bigram, which has type moves, goes first."""
        if heat > _BIGRAM_HEAT:
            yield from self.bigram.sweep((heat - _BIGRAM_HEAT) / (1 - _BIGRAM_HEAT))
            self.log_likelihood = self.bigram.log_likelihood
            return
        yield from super().sweep(heat)
        if heat == 0:
            for franchise in (self.model.words.franchise, self.model.order):
                hyperparameters.resample(franchise, range(2), self.random)

    def visit(self, pieces: Ints) -> float:
        model, room = self.model, most_words(pieces)
        self.model = model._replace(
            words=model.words.with_room(room), order=restaurant.with_room(model.order, 2 * room)
        )
        return _resample(self.model, self.lattice, self.trellis, self.parses, pieces, self.fresh, self.random)


@borrowing
def _resample(
    model: Model,
    lattice: Lattice,
    trellis: Trellis,
    parses: Ints,
    pieces: Ints,
    fresh: bool,
    random: np.random.Generator,
) -> float:
    """A parse has a row of cuts and a row of classes, the last of which is the sentence's edge."""
    words, index, total = model.words, lattice.substrings, 0.0
    for piece in range(len(pieces)):
        first, last = pieces[piece, 0], pieces[piece, 1]
        old = parses[0][:, : read_path(lattice.cuts, first, last, parses[0][0])]
        for place in range(old.shape[1]):
            old[1, place] = model.labels[old[0, place]]
        old[1, -1] = model.classes
        if fresh:
            total += _visit_parse(model, index, old, ADD, random)
            continue
        mark(words)
        restaurant.mark(model.order)
        before = _visit_parse(model, index, old, REMOVE, random)
        forward(words, model.order, lattice, trellis, first, last)
        new = parses[1][:, sample_backward(words, lattice, trellis, first, last, parses[1], random) :]
        proposal = _visit_parse(model, index, new, SCORE, random) - _visit_parse(
            model, index, old, SCORE, random
        )
        after = _visit_parse(model, index, new, ADD, random)
        if accepts(after - before - proposal, random):
            write_path(lattice.cuts, new[0])
            for place in range(new.shape[1] - 1):
                model.labels[new[0, place]] = new[1, place]
            total += after
        else:
            undo(words, index)
            restaurant.undo(model.order)
            total += before
    return total


@kernel
def _visit_parse(
    model: Model, index: Substrings, parse: Ints, change: int, random: np.random.Generator
) -> float:
    contexts, count, total = model.contexts, parse.shape[1], 0.0
    for step in range(count):
        place = count - 1 - step if change == REMOVE else step
        label = parse[1, place]
        contexts[CLASS_LEVEL] = class_context(parse[1, place - 1] if place else model.classes)
        chance = restaurant.visit_chain(
            model.order, contexts, CLASS_LEVEL, label, 1 / (model.classes + 1), change, random
        )
        if place < count - 1:
            contexts[CLASS_LEVEL] = class_context(label)
            chance *= visit(
                model.words,
                index,
                contexts,
                CLASS_LEVEL,
                parse[0, place],
                parse[0, place + 1],
                change,
                random,
            )
        total += math.log(chance)
    return total
