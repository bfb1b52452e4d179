"""Running one chain: its start, its sweeps and the mean of its samples."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Floats
from induction.kernels.counts import new_table, with_room
from induction.kernels.phonotactics import Phonotactics, blank
from induction.models.joint.forward import new_workspace
from induction.models.joint.sampler import ADD, resample
from induction.models.joint.state import PAIRS, WIDEST, Chain, Priors, Text, count_sentences

_BATCH = 20_000  # phonemes between chances to cancel


class Samples(NamedTuple):
    boundaries: Floats  # float32[N], how often a word starts here
    trace: list[float]


def new_chain(text: Text, phonotactics: Phonotactics, cuts: Flags, random: np.random.Generator) -> Chain:
    """A chain with these words, each linked at random."""
    chain = Chain(
        cuts.copy(),
        random.integers(np.repeat(np.diff(text.gloss_starts), np.diff(text.starts)), dtype=np.int32),
        new_table(int(cuts.sum())),
        np.zeros(len(text.forms.where), np.int32),
        np.zeros(len(text.forms.where), np.uint32),
        np.zeros((text.glosses.max() + 1, 2), np.int32),
        np.zeros(2, np.int64),
        blank(phonotactics),
        np.ones(2 * WIDEST + 1, np.float32),
    )
    count_sentences(text, chain, 0, len(text.starts) - 1, ADD)
    return chain


def run_chain(
    text: Text,
    chain: Chain,
    priors: Priors,
    sweeps: int,
    random: np.random.Generator,
    advance: Callable[[int], None],
) -> Samples:
    """Average the second half of the sweeps. `advance` hears of the phonemes visited."""
    edges, trellis = new_workspace(text, chain)
    firsts = np.unique(text.starts[:-1] // _BATCH, return_index=True)[1].tolist()
    batches = list(pairwise([*firsts, len(text.starts) - 1]))
    sizes = [int(text.starts[last] - text.starts[first]) for first, last in batches]
    boundaries, trace = np.zeros(len(chain.cuts), np.float32), []
    for sweep in range(sweeps):
        chain = _with_room(chain, max(sizes), shrink=True)
        widths, weight = np.ones(2 * WIDEST + 1), 0.0
        for batch in random.permutation(len(batches)):
            chain = _with_room(chain, sizes[batch], shrink=False)
            weight += resample(text, chain, priors, edges, trellis, batches[batch], widths, random)
            advance(sizes[batch])
        trace.append(weight)
        if sweep >= sweeps // 4:
            _learn_jumps(chain.jumps, widths)
        if sweep >= sweeps // 2:
            boundaries += chain.cuts
    return Samples(boundaries / (sweeps - sweeps // 2), trace)


def _with_room(chain: Chain, words: int, shrink: bool) -> Chain:
    return chain._replace(pairs=with_room(chain.pairs, int(chain.totals[PAIRS]) + words, shrink))


def _learn_jumps(jumps: Floats, widths: Floats) -> None:
    far = (widths[0] + widths[-1]) / (2 * WIDEST)
    widths[[0, -1]] = 0
    jumps[:] = (widths + far) / widths.sum()
