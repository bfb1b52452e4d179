"""Generalising from sampled boundaries to how words begin and end.

The sampler joins frequent phrases, because remembering them whole is cheap. Here each gap is judged twice,
once by the phonemes on its left and once by those on its right, so a phrase cannot vouch for itself: its
first word ends, and its second begins, in many other places. Sentence edges are sure examples of both.
"""

from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Floats, Ints, sigmoid, word_edges
from induction.corpus import FREE
from induction.jit import constant, kernel
from induction.kernels.substrings import UNIQUE, Substrings, substring_id
from induction.models.joint.constants import Gaps, Sampler
from induction.models.joint.state import Text
from induction.models.joint.words import span_keys, window_keys, word_counts

LEFT, RIGHT = constant(0), constant(1)
_CUTS, _GAPS = range(2)  # columns of a context's counts


class Contexts(NamedTuple):
    forms: Substrings
    examples: Floats  # float32[side, N], each gap's weight
    starts: Ints  # of the sentences
    vowels: Flags  # [N]


def logit(probabilities: Floats, floor: float = Gaps.BELIEF_FLOOR) -> Floats:
    """Log odds that stay finite."""
    return np.log((probabilities + floor) / (1 + floor - probabilities))


def new_contexts(forms: Substrings, starts: Ints, vowels: Flags) -> Contexts:
    examples = np.empty((2, starts[-1]), np.float32)
    for side, (left, right) in enumerate([(Gaps.LONG, Gaps.ACROSS), (Gaps.ACROSS, Gaps.LONG)]):
        windows = window_keys(forms, starts, left, right)
        examples[side] = np.where(windows, 1 / np.bincount(windows)[windows], 1)
    examples[:, starts[:-1]] = Gaps.EDGE
    return Contexts(forms, examples, starts, vowels)


def side_logits(contexts: Contexts, boundaries: Floats) -> Floats:
    """[4, N], the log odds of a boundary given the left and the right context, short and long."""
    shares = np.empty((2, 2, len(boundaries)), np.float32)
    settings = Gaps.SHORT, Gaps.LONG, Gaps.OWN, Gaps.STRENGTH
    for side in LEFT, RIGHT:
        prior = float(np.average(boundaries, weights=contexts.examples[side]))
        _smooth(contexts.forms, side, boundaries, contexts.examples[side], prior, settings, shares[side])
    return logit(shares.reshape(4, -1), Gaps.FLOOR)


def generalise(
    contexts: Contexts, sampled: Floats, free: Flags, trust: float, passes: int, grain: float
) -> Floats:
    """P(boundary) at the free gaps. Each pass learns from the last, and `trust` weighs the samples in."""
    anchor, boundaries = (
        trust * logit(sampled, Gaps.SAMPLED_FLOOR) + Gaps.BIAS + Sampler.GRAIN_BIAS * grain,
        sampled,
    )
    for _ in range(passes):
        logits = anchor + np.einsum(
            "i,ij", np.array(Gaps.WEIGHTS, np.float32), side_logits(contexts, boundaries)
        )
        boundaries = np.where(free, sigmoid(logits), sampled)
    return boundaries


@kernel
def _smooth(
    forms: Substrings,
    side: int,
    boundaries: Floats,
    examples: Floats,
    prior: float,
    settings: tuple[int, int, float, float],
    out: Floats,
) -> None:
    """The share of boundaries among the gaps with each context, backed off to shorter ones."""
    short, long, own, strength = settings
    counts = np.zeros((len(forms.where), 2), np.float32)
    for judging in range(2):
        for gap in range(len(boundaries)):
            share = out[0, gap] = prior
            for length in range(1, long + 1):
                start = gap if side == RIGHT else gap - length
                context = substring_id(forms, start, start + length) if start >= 0 else UNIQUE
                if context == UNIQUE:
                    break
                if not judging:
                    counts[context, _CUTS] += examples[gap] * boundaries[gap]
                    counts[context, _GAPS] += examples[gap]
                    continue
                cuts, gaps = counts[context, _CUTS] - own * boundaries[gap], counts[context, _GAPS] - own
                share = min((max(cuts, 0.0) + strength * share) / (max(gaps, 0.0) + strength), 1.0)
                if length <= short:
                    out[0, gap] = share
            out[1, gap] = share


def rejoin(text: Text, boundaries: Floats) -> Floats:
    """Undo the cuts between neighbours that are seldom seen apart, unless one is a known word.

    A frequent word can look like two from either side, and no change to one sentence would mend it.
    """
    forms, free, cuts = text.forms, text.gaps == FREE, boundaries > 0.5
    edges = word_edges(cuts)
    gaps, keys = edges[1:-1], span_keys(forms, edges[:-1], edges[1:]).astype(np.int64)
    counts = np.where(np.append(0, text.listed)[keys] > 0, 0, word_counts(forms, cuts)[keys])
    pair = np.unique(keys[:-1] << 32 | keys[1:], return_inverse=True)[1]
    together = np.bincount(pair, free[gaps])[pair]
    rarer, commoner = np.sort([counts[:-1], counts[1:]], axis=0)
    inseparable = (
        free[gaps]
        & (rarer >= Gaps.REJOIN_COUNT)
        & (together > Gaps.OF_RARER * rarer)
        & (together > Gaps.OF_COMMONER * commoner)
    )
    rejoined = boundaries.copy()
    rejoined[gaps[inseparable]] = Gaps.REJOINED
    return rejoined
