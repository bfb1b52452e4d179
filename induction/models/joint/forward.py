"""Forward filtering over one sentence's words and links.

A node is a gap where a word may end, and a state is a node with a translation position. P(f | e) is P(f)
times a number that depends on e alone, plus a term for the few pairs in use, so most of the work is sums
of whole rows of states.
"""

from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.corpus import CUT, JOIN
from induction.jit import borrowing, inline
from induction.kernels.counts import get, pack
from induction.kernels.phonotactics import STEP, STOP, new_predictions
from induction.kernels.substrings import UNIQUE, substring_id
from induction.models.joint.lanes import LANES, add_rows
from induction.models.joint.state import (
    FORMS,
    LONGEST,
    NOVEL,
    NULL,
    PAIRS,
    REUSED,
    TABLES,
    WIDEST,
    WORDS,
    Chain,
    Priors,
    Text,
    gloss_bit,
)

CENTRE = WIDEST + 2 * LANES  # of `near`, which is padded so that any block of lanes can be read
_NEGLIGIBLE = 1e-14  # of a word beside the others that end at its node; keeps float32 off denormals


class Edges(NamedTuple):
    """The words that a sentence may hold. Edge [t, k] runs from node t - reach + k to node t."""

    predictions: Floats  # of the phoneme n-gram
    nodes: Ints  # the gap of each node
    first: Ints  # [node], the least k
    form: Ints  # [node, k], UNIQUE unless the form is in use
    base: Floats  # [node, k], P(f) with its factors
    reuse: Floats  # [node, k], the factor for n_ef - d1


class Trellis(NamedTuple):
    """States lie in flat float32 arrays, in rows that are a whole number of lanes wide."""

    alpha: Floats  # the forward probabilities, scaled to sum to 1 at each node
    moved: Floats  # the same after a jump, times `backoff`
    rescale: Floats  # [node], what that node's row was multiplied by
    leave: Floats  # [position], P(not NULL) over the sum of the jumps from there
    backoff: Floats  # [position], the weight of P(f) in P(f | e); for NULL, times P(NULL)
    boost: Floats  # [position], the weight of n_ef - d1, over that of P(f)
    near: Floats  # what each jump's weight has above the widest's
    weights: Floats  # float32 scratch
    choices: Floats  # float64 scratch


def new_workspace(text: Text, chain: Chain) -> tuple[Edges, Trellis]:
    """Room for any one sentence."""
    nodes, widths = np.diff(text.starts) + 1, -(-np.diff(text.gloss_starts) // LANES) * LANES
    most, cells, room = nodes.max(), (nodes * widths).max(), widths.max() + 2 * text.reach
    shape = most, text.reach
    edges = Edges(
        new_predictions(chain.phonotactics, most),
        nodes=np.zeros(most, np.int64),
        first=np.zeros(most, np.int64),
        form=np.zeros(shape, np.int32),
        base=np.zeros(shape),
        reuse=np.zeros(shape),
    )
    alpha, moved = np.zeros((2, cells), np.float32)
    leave, backoff, boost, weights = np.zeros((4, room), np.float32)
    near = np.zeros(2 * CENTRE + 1, np.float32)
    return edges, Trellis(alpha, moved, np.ones(most), leave, backoff, boost, near, weights, np.zeros(room))


@borrowing
def weigh_words(text: Text, chain: Chain, priors: Priors, edges: Edges, sentence: int) -> int:
    """Fill in the nodes and edges, and return the last node."""
    nodes, predictions, tables, reach = edges.nodes, edges.predictions, chain.form_tables, text.reach
    origin, last = text.starts[sentence], 0
    for gap in range(origin, text.starts[sentence + 1]):
        nodes[last] = gap
        last += text.gaps[gap] != JOIN
    nodes[last] = text.starts[sentence + 1]
    for node in range(1, last + 1):
        edges.first[node] = (
            reach - 1 if text.gaps[nodes[node - 1]] == CUT else max(edges.first[node - 1] - 1, 0)
        )
    history = predictions.shape[1] - 1
    share = 1 / (chain.totals[PAIRS] + priors.form_strength)
    novel = (priors.form_strength + priors.form_discount * chain.totals[FORMS]) * share
    for source in range(last):
        start = gap = nodes[source]
        prefix = novel / (1 - predictions[start - origin, 0, STOP])
        for node in range(source + 1, min(source + reach, last) + 1):
            k = source - node + reach
            if k < edges.first[node]:
                break
            while gap < nodes[node]:  # `span_probability`, carried on from the last edge
                prefix *= predictions[gap - origin, min(gap - start, history), STEP]
                gap += 1
            length, form = min(gap - start, LONGEST), substring_id(text.forms, start, gap)
            stop = predictions[gap - origin, min(length, history), STOP]
            base = prefix * stop * priors.lengths[length, NOVEL]
            factor = text.odds[start] * (text.favour[form] if form != UNIQUE else 1)
            edges.form[node, k] = UNIQUE
            if form != UNIQUE and tables[form]:
                base += (tables[form] - priors.form_discount) * share * priors.lengths[length, REUSED]
                base += text.listed[form]
                edges.form[node, k], edges.reuse[node, k] = form, factor * priors.lengths[length, REUSED]
            edges.base[node, k] = max(base, 1e-200) * factor
    return last


@borrowing
def weigh_positions(chain: Chain, priors: Priors, trellis: Trellis, glosses: Ints) -> None:
    size, counts = len(glosses), chain.gloss_counts
    for i in range(size):
        total = chain.jumps[0] * (size - 1)
        for j in range(max(1, i - WIDEST), min(size, i + WIDEST)):
            total += trellis.near[CENTRE + j - i]
        trellis.leave[i] = (1 - priors.null) / total if size > 1 else 0
        unseen = priors.pair_strength + priors.pair_discount * counts[glosses[i], TABLES]
        trellis.boost[i] = 1 / unseen
        trellis.backoff[i] = unseen / (counts[glosses[i], WORDS] + priors.pair_strength)
    if size > 1:
        trellis.backoff[NULL] *= priors.null


@borrowing
def discounted(chain: Chain, priors: Priors, form: int, gloss: int) -> float:
    """n_ef - d1, or zero."""
    if not chain.gloss_masks[form] & gloss_bit(gloss):
        return 0.0
    return max(get(chain.pairs, pack(form, gloss)) - priors.pair_discount, 0.0)


@borrowing
def forward(chain: Chain, priors: Priors, edges: Edges, trellis: Trellis, glosses: Ints, last: int) -> float:
    """Fill in the trellis, and return the log of the sentence's total weight."""
    alpha, size = trellis.alpha, len(glosses)
    width = -(-size // LANES) * LANES
    for cell in range((last + 1) * width):
        alpha[cell] = trellis.moved[cell] = 0
    alpha[0] = 1
    logarithm, product = 0.0, 1.0
    for node in range(1, last + 1):
        _jump(trellis, chain.jumps[0], (node - 1) * width, size)
        total = _emit(chain, priors, edges, trellis, glosses, node, width)
        mass = np.float32(0)
        for j in range(size):
            mass += alpha[node * width + j]
        for j in range(size):
            alpha[node * width + j] /= mass
        trellis.rescale[node] = 1 / (total * mass)
        product *= total * float(mass)
        if not 1e-50 < product < 1e50:
            logarithm, product = logarithm + np.log(product), 1.0
    return logarithm + np.log(product)


@inline
def _jump(trellis: Trellis, far: float, row: int, size: int) -> None:
    """Every jump has the weight `far`, and near ones more, so a long translation costs no square."""
    moved, weights, leaving = trellis.moved, trellis.weights, np.float32(0)
    for i in range(size):
        weights[i] = trellis.alpha[row + i] * trellis.leave[i]
        leaving += weights[i]
    for block in range(0, size, LANES):
        low, high = max(block - WIDEST, 0), min(block + LANES + WIDEST, size)
        add_rows(moved, row + block, trellis.near, CENTRE + block - low, -1, weights, low, high - low)
    moved[row] = 0
    for j in range(1, size):
        moved[row + j] = (moved[row + j] + far * leaving) * trellis.backoff[j]


@inline
def _emit(
    chain: Chain, priors: Priors, edges: Edges, trellis: Trellis, glosses: Ints, node: int, width: int
) -> float:
    """Sum the words that end at this node into its row. Returns the number that the row was divided by."""
    alpha, moved, rescale, _, backoff, boost, _, weights, ratios = trellis
    reach, first, row = edges.base.shape[1], edges.first[node], node * width
    total, ratio = 0.0, 1.0
    for k in range(reach - 1, first - 1, -1):
        ratios[k] = ratio
        total += ratio * edges.base[node, k]
        ratio *= rescale[node - reach + k]
    for k in range(first, reach):
        form, ratio = edges.form[node, k], ratios[k] / total
        linked = unlinked = ratio * edges.base[node, k]
        if linked < _NEGLIGIBLE:
            linked = unlinked = 0.0
        elif form != UNIQUE:
            ratio *= edges.reuse[node, k]
            unlinked += ratio * discounted(chain, priors, form, NULL) * boost[NULL]
            for j in range(1, len(glosses)):
                count = discounted(chain, priors, form, glosses[j])
                if count > 0:
                    alpha[row + j] += ratio * count * boost[j] * moved[(node - reach + k) * width + j]
        weights[k], weights[reach + k] = linked, unlinked * backoff[NULL]
    for block in range(0, width, LANES):
        source = (node - reach + first) * width + block
        add_rows(alpha, row + block, moved, source, width, weights, first, reach - first)
        add_rows(alpha, row + block, alpha, source, width, weights, reach + first, reach - first)
    return total
