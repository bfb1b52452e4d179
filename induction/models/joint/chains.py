"""Running one chain: its start, its sweeps and the mean of its samples."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Floats
from induction.jit import kernel
from induction.kernels.counts import new_table
from induction.kernels.spelling import Spelling, blank
from induction.models.joint.sampler import new_lattice, sweep
from induction.models.joint.state import WIDEST, Chain, Priors, Text, count_sentence


class Samples(NamedTuple):
    boundaries: Floats  # float32[N], how often a word starts here
    trace: list[float]


def new_chain(text: Text, spelling: Spelling, cuts: Flags, random: np.random.Generator) -> Chain:
    """A chain with these words, each linked at random."""
    sizes = np.repeat(np.diff(text.gloss_starts), np.diff(text.starts))
    chain = Chain(
        cuts.copy(),
        random.integers(sizes, dtype=np.int32),
        new_table(len(cuts)),
        np.zeros((len(text.forms.where), 2), np.int32),
        np.zeros((text.glosses.max() + 1, 2), np.int32),
        np.zeros(2, np.int64),
        blank(spelling),
        np.ones(2 * WIDEST + 1, np.float32),
    )
    _count_all(text, chain)
    return chain


@kernel
def _count_all(text: Text, chain: Chain) -> None:
    for sentence in range(len(text.starts) - 1):
        count_sentence(text, chain, sentence, np.int64(1))


def run_chain(
    text: Text,
    chain: Chain,
    priors: Priors,
    sweeps: int,
    random: np.random.Generator,
    tick: Callable[[], None],
) -> Samples:
    """The second half of the sweeps is averaged."""
    lattice = new_lattice(text, chain)
    boundaries = np.zeros(len(chain.cuts), np.float32)
    trace = []
    for number in range(sweeps):
        widths = np.ones(2 * WIDEST + 1)
        trace.append(
            sweep(text, chain, priors, lattice, random.permutation(len(text.starts) - 1), widths, random)
        )
        if number >= sweeps // 4:
            far = (widths[0] + widths[-1]) / (2 * WIDEST)
            widths[[0, -1]] = 0
            chain.jumps[:] = (widths + far) / widths.sum()
        if number >= sweeps // 2:
            boundaries += chain.cuts
        tick()
    return Samples(boundaries / (sweeps - sweeps // 2), trace)
