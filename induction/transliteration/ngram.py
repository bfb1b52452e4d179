"""An interpolated, modified Kneser-Ney n-gram (Chen and Goodman 1998), stored as a back-off automaton."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.jit import inline, kernel
from induction.kernels import counts


class Ngram(NamedTuple):
    """A state is an n-gram that was seen. State 0 is the empty one, and state t + 1 is token t alone."""

    arcs: Ints  # counts table from pack(state, token) to the longer state
    scores: Floats  # [states, 2], log P(its last token | the rest), and the log of its back-off weight
    shorter: Ints  # [states], the state without its first token
    edge: int  # the token before and after every row


def train_ngram(tokens: Ints, starts: Ints, size: int, order: int) -> Ngram:
    """`tokens` are numbered below `size`, with rows that begin at `starts`."""
    text = np.insert(tokens.astype(np.int64), starts, size)
    place = np.arange(len(text))
    # How many tokens, back to the row's opening edge, an n-gram that ends here can have.
    reach = place[1:] - np.maximum.accumulate(np.where(text == size, place, 0))[:-1] + 1
    ends, state = place[1:], text + 1
    keys, shorter = [np.arange(size + 1)], [np.zeros(size + 2, np.int64)]
    seen = [np.zeros(size + 2)]
    for length in range(2, order + 1):
        ends = ends[reach[ends - 1] >= length]
        # Across an edge, the history is the opening edge alone.
        before = np.where(text[ends - 1] == size, size + 1, state[ends - 1])
        unique, example, inverse, times = np.unique(
            before << 32 | text[ends], return_index=True, return_inverse=True, return_counts=True
        )
        keys.append(unique)
        shorter.append(state[ends[example]])
        seen.append(times * ((reach[ends[example] - 1] == length) | (length == order)))
        state[ends] = inverse + sum(map(len, shorter[:-1]))
    suffixes = np.concatenate(shorter)
    # An n-gram that can grow to the left counts the tokens before it, not its occurrences.
    adjusted = np.concatenate(seen) + np.bincount(suffixes, minlength=len(suffixes))
    arcs = counts.new_table(len(suffixes))
    _fill(arcs, np.concatenate(keys))
    return Ngram(arcs, _smooth(keys, adjusted, suffixes), suffixes, size)


def _smooth(keys: Sequence[Ints], adjusted: Floats, shorter: Ints) -> Floats:
    probability, back_off = np.full(len(shorter), 1 / len(keys[0])), np.ones(len(shorter))
    first = 1
    for level in keys:
        states = slice(first, first + len(level))
        histories, history = np.unique(level >> 32, return_inverse=True)
        discounts = _discounts(adjusted[states])
        totals = np.bincount(history, adjusted[states])
        back_off[histories] = np.bincount(history, discounts) / totals
        own = (adjusted[states] - discounts) / totals[history]
        probability[states] = own + back_off[level >> 32] * probability[shorter[states]]
        first = states.stop
    return np.log(np.column_stack([probability, back_off])).astype(np.float32)


def _discounts(adjusted: Floats) -> Floats:
    often = np.bincount(np.minimum(adjusted, 5).astype(np.int64), minlength=6) + 1
    count = np.arange(1, 4)
    estimate = count - (count + 1) * often[1] / (often[1] + 2 * often[2]) * often[2:5] / often[1:4]
    return np.append(0, np.clip(estimate, 0.3, count - 0.02))[np.minimum(adjusted, 3).astype(np.int64)]


@kernel
def _fill(arcs: Ints, keys: Ints) -> None:
    for state in range(len(keys)):
        arcs[counts.claim(arcs, keys[state]), 1] = state + 1


@inline
def advance(arcs: Ints, scores: Floats, shorter: Ints, state: int, token: int) -> tuple[int, float]:
    """The next state, and the token's log probability."""
    score = 0.0
    following = counts.get(arcs, counts.pack(state, token))
    while not following:
        score += scores[state, 1]
        state = shorter[state]
        following = counts.get(arcs, counts.pack(state, token))
    return following, score + scores[following, 0]
