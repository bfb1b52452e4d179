"""Metropolis-Hastings sampling of each sentence's tree, then of table labels and of the parameters."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from induction.arrays import Ints
from induction.corpus import FREE, JOIN, EncodedCorpus
from induction.jit import borrowing, kernel
from induction.kernels import hyperparameters, restaurant
from induction.kernels.chains import Chain, batches, most_words
from induction.kernels.lattice import Lattice, accepts, new_lattice, read_path, write_path
from induction.kernels.phonotactics import new_phonotactics
from induction.kernels.restaurant import ADD, CUSTOMERS, REMOVE, SCORE, TABLES
from induction.kernels.substrings import Substrings
from induction.kernels.words import ROOT, Base, mark, new_words, undo
from induction.models.adaptor.chart import Chart, inside_sentence, new_chart, sample_sentence
from induction.models.adaptor.grammar import SENTENCE, Grammar, read_label, visit_tree, write_label
from induction.models.adaptor.relabelling import relabel, relist_labels, shared_tables

_ADAPTOR = [(0.1, 1000.0)]  # where both adaptors' (discount, strength) start


class GrammarChain(Chain):
    def __init__(
        self, lattice: Lattice, longest: int, random: np.random.Generator, corpus: EncodedCorpus
    ) -> None:
        super().__init__(lattice, longest, random)
        joins = np.where(corpus.given == JOIN, JOIN, FREE).astype(np.int8)
        self.outer = new_lattice(replace(corpus, given=joins), lattice.substrings, self.pieces, longest)
        self.outer.cuts[:] = lattice.cuts
        # With no discount, this is a uniform Dirichlet prior on the rules that give a phoneme or end a word.
        phonotactics = new_phonotactics(corpus.phonemes, 1, 0.0, len(corpus.symbols) + 1.0)
        visits = 2 * self.longest_piece
        words = new_words(lattice, Base(phonotactics, True, np.ones(1)), _ADAPTOR, self.longest_piece, visits)
        self.grammar = Grammar(
            words,
            restaurant.new_franchise(0, 0, 0, _ADAPTOR, visits),
            np.full(2, 0.5),
            np.zeros_like(words.tables),
            np.zeros((2 * len(lattice.cuts), 2), np.int64),
            np.array([ROOT]),
            np.zeros(longest + 1, np.int64),
        )
        self.chart = new_chart(longest, self.longest_piece)
        self.parses = np.zeros((2, 2, self.longest_piece + 1), np.int64)

    def sweep(self, heat: float) -> Iterator[None]:
        yield from super().sweep(heat)
        yield from self.relabel_tables()
        self.resample_parameters()

    def visit(self, pieces: Ints) -> float:
        self._make_room(pieces)
        return _resample(
            self.grammar, self.lattice, self.outer, self.chart, self.parses, pieces, self.fresh, self.random
        )

    def relabel_tables(self) -> Iterator[None]:
        tables, starts = shared_tables(self.grammar, self.lattice, self.outer, self.random)
        for batch in batches(tables):
            self._make_room(batch)
            relabel(self.grammar, self.lattice, self.chart, batch, starts, self.random)
            yield
        relist_labels(self.grammar, self.lattice, self.outer)

    def resample_parameters(self) -> None:
        collocations, words = self.grammar.collocations, self.grammar.words.franchise
        # Each list ends once, and goes on after its other items.
        lists = np.array([len(self.pieces), collocations.restaurants[:, TABLES].sum()])
        items = np.array([franchise.restaurants[:, CUSTOMERS].sum() for franchise in (collocations, words)])
        self.grammar.stops[:] = self.random.beta(1 + lists, 1 + items - lists)
        for franchise in (collocations, words):
            hyperparameters.resample(franchise, [0], self.random)

    def _make_room(self, spans: Ints) -> None:
        grammar, room = self.grammar, most_words(spans)
        self.grammar = grammar._replace(
            words=grammar.words.with_room(room), collocations=restaurant.with_room(grammar.collocations, room)
        )


@borrowing
def _resample(
    grammar: Grammar,
    lattice: Lattice,
    outer: Lattice,
    chart: Chart,
    parses: Ints,
    pieces: Ints,
    fresh: bool,
    random: np.random.Generator,
) -> float:
    """A parse has a row of collocations' edges and a row of their labels."""
    index, total = lattice.substrings, 0.0
    for piece in range(len(pieces)):
        first, last = pieces[piece, 0], pieces[piece, 1]
        old = parses[0][:, : read_path(outer.cuts, first, last, parses[0][0])]
        for place in range(old.shape[1] - 1):
            old[1, place] = read_label(lattice.cuts, old[0, place], old[0, place + 1])
        if fresh:
            total += _visit_parse(grammar, index, old, ADD, random)
            continue
        mark(grammar.words)
        restaurant.mark(grammar.collocations)
        before = _visit_parse(grammar, index, old, REMOVE, random)
        inside_sentence(grammar, lattice, outer, chart, first, last)
        new = parses[1][:, sample_sentence(grammar, lattice, outer, chart, first, last, parses[1], random) :]
        proposal = _visit_parse(grammar, index, new, SCORE, random) - _visit_parse(
            grammar, index, old, SCORE, random
        )
        after = _visit_parse(grammar, index, new, ADD, random)
        if accepts(after - before - proposal, random):
            write_path(outer.cuts, new[0])
            for place in range(new.shape[1] - 1):
                write_label(lattice.cuts, new[0, place], new[0, place + 1], new[1, place])
            total += after
        else:
            undo(grammar.words, index)
            restaurant.undo(grammar.collocations)
            total += before
    return total


@kernel
def _visit_parse(
    grammar: Grammar, index: Substrings, parse: Ints, change: int, random: np.random.Generator
) -> float:
    count, stop = parse.shape[1] - 1, grammar.stops[SENTENCE]
    total = math.log(stop) + (count - 1) * math.log(1 - stop)
    for step in range(count):
        place = count - 1 - step if change == REMOVE else step
        total += visit_tree(
            grammar, index, parse[0, place], parse[0, place + 1], parse[1, place], change, random
        )
    return total
