"""Table label resampling: divide a remembered collocation anew, in every sentence that sits at its table."""

import math

import numpy as np

from induction.arrays import Ints
from induction.jit import borrowing, constant
from induction.kernels import counts, restaurant
from induction.kernels.lattice import Lattice, accepts, word_id
from induction.kernels.restaurant import (
    ADD,
    COPIES,
    FIRST_GROUP,
    IN_USE,
    NEXT,
    REMOVE,
    SCORE,
    SIZE,
    Franchise,
)
from induction.kernels.words import ROOT, mark, undo
from induction.models.adaptor.chart import Chart, inside_lists, sample_label
from induction.models.adaptor.grammar import (
    ONLY_LEVEL,
    Grammar,
    fits,
    list_label,
    read_label,
    tree,
    visit_words,
    write_label,
)

_NO_TABLE = constant(0)


def shared_tables(
    grammar: Grammar, lattice: Lattice, outer: Lattice, random: np.random.Generator
) -> tuple[Ints, Ints]:
    """Rows of (start, end, first customer, size) for tables of two or more, and the customers' starts.

    The restaurant keeps only the sizes of a tree's tables. Given those, any seating is as likely as another.
    """
    edges = np.flatnonzero(outer.cuts)
    trees = np.empty(len(edges) - 1, np.int64)
    _read_trees(lattice, edges, trees)
    order = np.lexsort((random.random(len(trees)), trees))
    sizes = np.zeros(len(trees), np.int64)
    _size_tables(grammar.collocations, trees[order], sizes)
    firsts = random.permutation(np.flatnonzero(sizes > 1))
    return np.column_stack([edges[order[firsts]], edges[order[firsts] + 1], firsts, sizes[firsts]]), edges[
        order
    ]


@borrowing
def relabel(
    grammar: Grammar, lattice: Lattice, chart: Chart, tables: Ints, starts: Ints, random: np.random.Generator
) -> None:
    index = lattice.substrings
    for table in range(len(tables)):
        start, end, first, size = tables[table, 0], tables[table, 1], tables[table, 2], tables[table, 3]
        old = read_label(lattice.cuts, start, end)
        mark(grammar.words)
        ratio = 1 / visit_words(grammar, index, start, end, old, REMOVE, random)
        inside_lists(grammar, lattice, chart, start, end)
        new = sample_label(grammar, lattice, chart, start, start, end, random)
        ratio *= visit_words(grammar, index, start, end, old, SCORE, random)
        ratio /= visit_words(grammar, index, start, end, new, SCORE, random)
        ratio *= visit_words(grammar, index, start, end, new, ADD, random)
        allowed = accepts(math.log(ratio), random)
        for other in starts[first : first + size]:
            allowed = allowed and fits(lattice.given, other, other + end - start, new)
        if not allowed:
            undo(grammar.words, index)
        elif new != old:
            restaurant.move(
                grammar.collocations, ONLY_LEVEL, ROOT, tree(index, start, end, old), size, _NO_TABLE
            )
            restaurant.move(
                grammar.collocations, ONLY_LEVEL, ROOT, tree(index, start, end, new), _NO_TABLE, size
            )
            for other in starts[first : first + size]:
                write_label(lattice.cuts, other, other + end - start, new)


@borrowing
def relist_labels(grammar: Grammar, lattice: Lattice, outer: Lattice) -> None:
    """List the labels in use, and drop the rest."""
    grammar.first_label[:] = 0
    grammar.labels[0, IN_USE] = start = 0
    for end in range(1, len(outer.cuts)):
        if outer.cuts[end]:
            list_label(grammar, word_id(lattice.substrings, start, end), read_label(lattice.cuts, start, end))
            start = end


@borrowing
def _read_trees(lattice: Lattice, edges: Ints, trees: Ints) -> None:
    for token in range(len(trees)):
        start, end = edges[token], edges[token + 1]
        trees[token] = tree(lattice.substrings, start, end, read_label(lattice.cuts, start, end))


@borrowing
def _size_tables(franchise: Franchise, trees: Ints, sizes: Ints) -> None:
    """Deal the sorted customers to their trees' tables, and write each size at a table's first customer."""
    token = 0
    while token < len(trees):
        slot = counts.find(franchise.dishes, counts.extend(ROOT, trees[token]))
        group = franchise.dishes[slot, FIRST_GROUP]
        while group:
            for _ in range(franchise.groups[group, COPIES]):
                sizes[token] = franchise.groups[group, SIZE]
                token += sizes[token]
            group = franchise.groups[group, NEXT]
