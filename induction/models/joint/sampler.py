"""Blocked Gibbs sampling of a sentence's words and links: forward filtering, backward sampling.

A node is a gap where a word may end, and a state is a node with a translation position. P(f | e) is P(f)
times a number that depends on e alone, plus a term for the few pairs in use, so most of the forward
pass is sums of whole rows.
"""

from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.corpus import CUT, JOIN
from induction.jit import inline, kernel
from induction.kernels.counts import get, pack
from induction.kernels.spelling import new_predictions, predict
from induction.kernels.substrings import UNIQUE, substring_id
from induction.models.joint.lanes import LANES, add_rows
from induction.models.joint.state import NULL, WIDEST, Chain, Priors, Text, count_sentence

_CENTRE = WIDEST + 2 * LANES  # of `near`, which is padded so that any block of lanes can be read
_NEGLIGIBLE = 1e-14  # of a word beside the others that end at its node; keeps float32 off denormals


class Lattice(NamedTuple):
    """Room for one sentence. An edge [t, k] is the word from node t - reach + k to node t."""

    predictions: Floats
    nodes: Ints  # the gap of each node
    first_edge: Ints  # [node], the least k
    form: Ints  # [node, k], UNIQUE unless the form is in use
    base: Floats  # [node, k], P(f) times the odds of its start
    alpha: Floats  # float32[node * width], the forward probabilities, scaled to sum to 1 at each node
    moved: Floats  # float32[node * width], after a jump, times the weight of P(f) in P(f | e)
    scale: Floats  # [node]
    leave: Floats  # float32[position], P(not NULL) over the sum of the jumps from there
    backoff: Floats  # float32[position], the weight of P(f) in P(f | e)
    boost: Floats  # float32[position], the weight of n_ef - d1, over that of P(f)
    near: Floats  # float32, what each width's weight has above the widest's
    weights: Floats  # float32, scratch
    choices: Floats  # scratch


def new_lattice(text: Text, chain: Chain) -> Lattice:
    lengths, widths = np.diff(text.starts), -(-np.diff(text.gloss_starts) // LANES) * LANES
    nodes, width, cells = lengths.max() + 1, widths.max(), ((lengths + 1) * widths).max()
    room = width + 2 * text.reach
    return Lattice(
        new_predictions(chain.spelling, nodes),
        np.zeros(nodes, np.int64),
        np.zeros(nodes, np.int64),
        np.zeros((nodes, text.reach), np.int32),
        np.zeros((nodes, text.reach)),
        np.zeros(cells, np.float32),
        np.zeros(cells, np.float32),
        np.zeros(nodes),
        np.zeros(width, np.float32),
        np.zeros(width, np.float32),
        np.zeros(width, np.float32),
        np.zeros(2 * _CENTRE + 1, np.float32),
        np.zeros(room, np.float32),
        np.zeros(room),
    )


@kernel
def sweep(
    text: Text,
    chain: Chain,
    priors: Priors,
    lattice: Lattice,
    order: Ints,
    widths: Floats,
    random: np.random.Generator,
) -> float:
    """Resample these sentences, and count their jumps in `widths`. Returns their log predictive weight."""
    for width in range(1 - WIDEST, WIDEST):
        lattice.near[_CENTRE + width] = chain.jumps[WIDEST + width] - chain.jumps[0]
    total = 0.0
    for sentence in order:
        glosses = text.glosses[text.gloss_starts[sentence] : text.gloss_starts[sentence + 1]]
        count_sentence(text, chain, sentence, np.int64(-1))
        predict(chain.spelling, text.starts[sentence], text.starts[sentence + 1], lattice.predictions)
        last = _weigh_words(text, chain, priors, lattice, sentence)
        _weigh_positions(chain, priors, lattice, glosses)
        total += _forward(text, chain, priors, lattice, glosses, last)
        _sample_backward(text, chain, priors, lattice, glosses, last, widths, random)
        count_sentence(text, chain, sentence, np.int64(1))
    return total


@kernel
def _weigh_words(text: Text, chain: Chain, priors: Priors, lattice: Lattice, sentence: int) -> int:
    """Fill in the nodes and edges, and return the last node."""
    gaps, forms, reach, tables = text.gaps, text.forms, text.reach, chain.form_tables
    predictions, nodes, first_edge, edge_form, base = lattice[:5]
    origin, last = text.starts[sentence], 0
    for gap in range(origin, text.starts[sentence + 1]):
        nodes[last] = gap
        last += gaps[gap] != JOIN
    nodes[last] = text.starts[sentence + 1]
    for node in range(1, last + 1):
        first_edge[node] = reach - 1 if gaps[nodes[node - 1]] == CUT else max(first_edge[node - 1] - 1, 0)
    history = predictions.shape[1] - 1
    share = 1 / (chain.totals[0] + priors.form_strength)
    novel = (priors.form_strength + priors.form_discount * chain.totals[1]) * share
    for source in range(last):
        start = gap = nodes[source]
        odds, spelt = text.odds[start], novel / (1 - predictions[start - origin, 0, 1])
        for node in range(source + 1, min(source + reach, last) + 1):
            k = source - node + reach
            if k < first_edge[node]:
                break
            while gap < nodes[node]:
                spelt *= predictions[gap - origin, min(gap - start, history), 0]
                gap += 1
            probability = max(spelt * predictions[gap - origin, min(gap - start, history), 1], 1e-200)
            form = substring_id(forms, start, gap)
            if form != UNIQUE and tables[form, 0]:
                probability += (tables[form, 0] - priors.form_discount) * share
            else:
                form = UNIQUE
            edge_form[node, k], base[node, k] = form, probability * odds
    return last


@kernel
def _weigh_positions(chain: Chain, priors: Priors, lattice: Lattice, glosses: Ints) -> None:
    size, counts = len(glosses), chain.gloss_counts
    leave, backoff, boost, near = lattice.leave, lattice.backoff, lattice.boost, lattice.near
    for i in range(size):
        total = chain.jumps[0] * (size - 1)
        for j in range(max(1, i - WIDEST), min(size, i + WIDEST)):
            total += near[_CENTRE + j - i]
        leave[i] = (1 - priors.null) / total if size > 1 else 0
        boost[i] = 1 / (priors.pair_strength + priors.pair_discount * counts[glosses[i], 1])
        backoff[i] = 1 / (boost[i] * (counts[glosses[i], 0] + priors.pair_strength))
    if size > 1:
        backoff[NULL] *= priors.null


@inline
def _gain(pairs: Ints, form: int, gloss: int, discount: float) -> float:
    return max(get(pairs, pack(form, gloss)) - discount, 0.0)


@kernel
def _forward(text: Text, chain: Chain, priors: Priors, lattice: Lattice, glosses: Ints, last: int) -> float:
    (
        _,
        nodes,
        first_edge,
        edge_form,
        base,
        alpha,
        moved,
        scale,
        leave,
        backoff,
        boost,
        near,
        weights,
        choices,
    ) = lattice
    reach, size, odds, pairs, tables = text.reach, len(glosses), text.odds, chain.pairs, chain.form_tables
    width, far, discount = -(-size // LANES) * LANES, chain.jumps[0], priors.pair_discount
    for cell in range((last + 1) * width):
        alpha[cell] = moved[cell] = 0
    alpha[0] = 1
    logarithm, product = 0.0, 1.0
    for node in range(1, last + 1):
        row, leaving = (node - 1) * width, np.float32(0)
        for i in range(size):
            weights[i] = alpha[row + i] * leave[i]
            leaving += weights[i]
        for block in range(0, width, LANES):
            low, high = max(block - WIDEST, 0), min(block + LANES + WIDEST, size)
            add_rows(moved, row + block, near, _CENTRE + block - low, -1, weights, low, high - low)
        moved[row] = 0
        for j in range(1, size):
            moved[row + j] = (moved[row + j] + far * leaving) * backoff[j]

        row, first, total, ratio = node * width, first_edge[node], 0.0, 1.0
        for k in range(reach - 1, first - 1, -1):
            choices[k] = ratio
            total += ratio * base[node, k]
            ratio /= scale[node - reach + k] if k > first else 1
        for k in range(first, reach):
            source, form, ratio = node - reach + k, edge_form[node, k], choices[k] / total
            weight = ratio * base[node, k]
            if weight < _NEGLIGIBLE:
                weight, form = 0.0, UNIQUE
            weights[k], weights[reach + k] = weight, weight * backoff[NULL]
            if form == UNIQUE:
                continue
            ratio *= odds[nodes[source]]
            bits = tables[form, 1]
            if bits & 1:
                weights[reach + k] += ratio * _gain(pairs, form, NULL, discount) * boost[NULL] * backoff[NULL]
            for j in range(1, size):
                if bits >> (glosses[j] & 31) & 1:
                    gain = _gain(pairs, form, glosses[j], discount)
                    alpha[row + j] += ratio * gain * boost[j] * moved[source * width + j]
        for block in range(0, width, LANES):
            origin = (node - reach + first) * width + block
            add_rows(alpha, row + block, moved, origin, width, weights, first, reach - first)
            add_rows(alpha, row + block, alpha, origin, width, weights, reach + first, reach - first)

        mass = np.float32(0)
        for j in range(size):
            mass += alpha[row + j]
        for j in range(size):
            alpha[row + j] /= mass
        scale[node] = total * mass
        product *= scale[node]
        if not 1e-50 < product < 1e50:
            logarithm, product = logarithm + np.log(product), 1.0
    return logarithm + np.log(product)


@kernel
def choose(weights: Floats, size: int, uniform: float) -> int:
    total = 0.0
    for i in range(size):
        total += weights[i]
    remaining, choice = uniform * total, 0
    for i in range(size):
        if weights[i] > 0:
            remaining, choice = remaining - weights[i], i
            if remaining < 0:
                break
    return choice


@kernel
def _sample_backward(
    text: Text,
    chain: Chain,
    priors: Priors,
    lattice: Lattice,
    glosses: Ints,
    node: int,
    widths: Floats,
    random: np.random.Generator,
) -> None:
    _, nodes, first_edge, edge_form, base, alpha, moved, scale, leave, backoff, boost, _, _, choices = lattice
    reach, size, cuts, jumps, pairs = text.reach, len(glosses), chain.cuts, chain.jumps, chain.pairs
    width = -(-size // LANES) * LANES
    for gap in range(nodes[0], nodes[node]):
        cuts[gap] = False
    for i in range(size):
        choices[i] = alpha[node * width + i]
    j = choose(choices, size, random.random())
    while node:
        edges, ratio = reach - first_edge[node], 1.0
        for back in range(edges):
            source, k = node - 1 - back, reach - 1 - back
            linked = unlinked = base[node, k]
            if edge_form[node, k] != UNIQUE:
                form, odds = edge_form[node, k], text.odds[nodes[source]]
                linked += odds * _gain(pairs, form, glosses[j], priors.pair_discount) * boost[j]
                unlinked += odds * _gain(pairs, form, NULL, priors.pair_discount) * boost[NULL]
            choices[2 * back] = ratio * linked * moved[source * width + j]
            choices[2 * back + 1] = ratio * unlinked * backoff[NULL] * alpha[source * width + j]
            ratio /= scale[source] if source else 1
        back, is_null = divmod(choose(choices, 2 * edges, random.random()), 2)
        node -= 1 + back
        cuts[nodes[node]], chain.links[nodes[node]] = True, NULL if is_null else j
        if is_null:
            continue
        for i in range(size):
            choices[i] = alpha[node * width + i] * leave[i] * jumps[WIDEST + max(-WIDEST, min(j - i, WIDEST))]
        i = choose(choices, size, random.random())
        widths[WIDEST + max(-WIDEST, min(j - i, WIDEST))] += 1
        j = i
