"""Forward filtering and backward sampling of a sentence's words under a hierarchical n-gram.

A state is the longest history at a position that the restaurants have seen, since all the unseen ones that
back off to it predict alike. Most arcs are unknown words, so a trigram costs little more than a bigram.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from induction.arrays import Floats, Ints
from induction.corpus import JOIN
from induction.jit import constant, kernel
from induction.kernels import counts, restaurant
from induction.kernels.lattice import MOST_OPEN, Lattice, cell, choose, starts_before, word_id
from induction.kernels.restaurant import Franchise
from induction.kernels.words import ROOT, Words, price_arcs

EDGE = constant(-1)  # the word before a sentence and after it
EDGE_BASE = 0.5  # its base probability; real words share the rest
_ANY = constant(-1)  # an arc's source, when the word is unknown and so leads from every state to the same one

_STATE = np.dtype(
    [(name, np.int64) for name in ("context", "parent", "level", "oldest", "seen", "target")]
    + [(name, np.float64) for name in ("alpha", "scale", "back_off", "escape", "chance")]
)
_POSITION = np.dtype(
    [(name, np.int64) for name in ("first_state", "last_state", "first_arc", "last_arc")]
    + [(name, np.float64) for name in ("total", "escape")]
)
_ARC = np.dtype(
    [(name, np.int32) for name in ("source", "target", "start")] + [("weight", np.float64)], align=True
)


class Chart(NamedTuple):
    """Room to work in. A position's states and incoming arcs are consecutive. A state follows its parent."""

    prices: Floats
    positions: NDArray[Any]
    states: NDArray[Any]
    arcs: NDArray[Any]
    weights: Floats


def new_chart(order: int, longest: int, longest_piece: int) -> Chart:
    places = min(longest_piece, MOST_OPEN) + 1
    states = sum(longest**level for level in range(order))
    return Chart(
        np.zeros((longest_piece + 1, longest)),
        np.zeros(longest_piece + 1, _POSITION),
        np.zeros(places * states, _STATE),
        np.zeros(places * states * longest, _ARC),
        np.zeros(states * longest),
    )


@kernel
def forward(words: Words, lattice: Lattice, chart: Chart, first: int, last: int) -> None:
    franchise, tables = words.franchise, words.tables
    index, given, earliest = lattice.substrings, lattice.given, lattice.earliest
    prices, positions, states, arcs, _ = chart
    order = len(franchise.parameters)
    price_arcs(words, lattice, first, last, prices)
    count, arc = min(order, 2), 0
    _open(states, 0, _ANY, EDGE)
    if order > 1:
        _open(states, 1, 0, EDGE)
    states[count - 1]["alpha"] = 1.0
    _close(franchise, states, positions[0], 0, count)
    for end in range(first + 1, last + 1):
        if given[end] == JOIN:
            continue
        here, root, carry = positions[end - first], count, 1.0
        _open(states, root, _ANY, EDGE)
        here["first_arc"], count = arc, count + 1
        for start in starts_before(given, earliest, first, end):
            if given[start] == JOIN:
                continue
            there, word = positions[start - first], word_id(index, start, end)
            price = prices[cell(prices, first, start, end)]
            if order == 1 or tables[word] == 0:
                _link(states, arcs[arc], _ANY, root, start, there["escape"] * price * carry)
                arc += 1
            else:
                _predict(franchise, states, there, word, price)
                for source in range(there["first_state"], there["last_state"]):
                    state = states[source]
                    state["target"] = states[state["parent"]]["target"] if state["level"] else root
                    if state["seen"] and state["level"] + 1 < order:
                        _open(states, count, state["target"], state["oldest"] if state["level"] else word)
                        state["target"], count = count, count + 1
                    _link(
                        states,
                        arcs[arc],
                        source,
                        state["target"],
                        start,
                        state["alpha"] * state["chance"] * carry,
                    )
                    arc += 1
            carry /= there["total"]
        here["last_arc"] = arc
        _close(franchise, states, here, root, count)


@kernel
def sample_backward(
    franchise: Franchise, chart: Chart, first: int, last: int, path: Ints, random: np.random.Generator
) -> int:
    """Write the cuts drawn at the end of `path`, and return where they begin."""
    _, positions, states, arcs, weights = chart
    here, place, end = positions[last - first], len(path) - 1, last
    _predict(franchise, states, here, EDGE, restaurant.probability(franchise, 0, ROOT, EDGE, EDGE_BASE))
    state, path[place] = _ANY, last
    while end > first:
        here = positions[end - first]
        if state == _ANY:
            for k in range(here["last_state"] - here["first_state"]):
                one = states[here["first_state"] + k]
                weights[k] = one["alpha"] * (one["chance"] if end == last else one["escape"])
            state = here["first_state"] + choose(weights, here["last_state"] - here["first_state"], random)
        for k in range(here["last_arc"] - here["first_arc"]):
            arc = arcs[here["first_arc"] + k]
            weights[k] = arc["weight"] if arc["target"] == state else 0.0
        arc = arcs[here["first_arc"] + choose(weights, here["last_arc"] - here["first_arc"], random)]
        state, end, place = arc["source"], arc["start"], place - 1
        path[place] = end
    return place


@kernel
def _open(states: NDArray[Any], number: int, parent: int, oldest: int) -> None:
    """Start the state whose history is its parent's and one older word, or else the empty history."""
    state = states[number]
    state["parent"], state["oldest"], state["alpha"] = parent, oldest, 0.0
    if parent == _ANY:
        state["context"], state["level"] = ROOT, 0
    else:
        state["context"] = counts.extend(states[parent]["context"], oldest)
        state["level"] = states[parent]["level"] + 1


@kernel
def _link(states: NDArray[Any], arc: Any, source: int, target: int, start: int, weight: float) -> None:
    arc["source"], arc["target"], arc["start"], arc["weight"] = source, target, start, weight
    states[target]["alpha"] += weight


@kernel
def _close(franchise: Franchise, states: NDArray[Any], here: Any, first: int, last: int) -> None:
    """Rescale a position's states, and find how much of their weight backs off to level 0."""
    total = escape = 0.0
    for number in range(first, last):
        total += states[number]["alpha"]
    for number in range(first, last):
        state = states[number]
        state["alpha"] /= total
        state["escape"] = 1.0
        if state["level"]:
            state["scale"], state["back_off"] = restaurant.shares(franchise, state["level"], state["context"])
            state["escape"] = state["back_off"] * states[state["parent"]]["escape"]
        escape += state["alpha"] * state["escape"]
    here["first_state"], here["last_state"], here["total"], here["escape"] = first, last, total, escape


@kernel
def _predict(franchise: Franchise, states: NDArray[Any], here: Any, word: int, price: float) -> None:
    """Give each of a position's states the word's `chance`, and whether it has `seen` the word."""
    root = states[here["first_state"]]
    root["chance"], root["seen"] = price, 1
    for number in range(here["first_state"] + 1, here["last_state"]):
        state = states[number]
        parent = states[state["parent"]]
        own = (
            restaurant.own_weight(franchise, state["level"], state["context"], word)
            if parent["seen"]
            else 0.0
        )
        state["chance"], state["seen"] = state["scale"] * own + state["back_off"] * parent["chance"], own > 0
