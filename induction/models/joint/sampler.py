"""Blocked Gibbs sampling: each sentence's words and links are drawn together, given all the others."""

import numpy as np

from induction.arrays import Floats, Ints
from induction.jit import borrowing, inline
from induction.kernels.lattice import choose
from induction.kernels.phonotactics import predict
from induction.kernels.restaurant import ADD, REMOVE
from induction.kernels.substrings import UNIQUE
from induction.models.joint.forward import (
    CENTRE,
    Edges,
    Trellis,
    discounted,
    forward,
    weigh_positions,
    weigh_words,
)
from induction.models.joint.lanes import LANES
from induction.models.joint.state import NULL, WIDEST, Chain, Priors, Text, count_sentences


@borrowing
def resample(
    text: Text,
    chain: Chain,
    priors: Priors,
    edges: Edges,
    trellis: Trellis,
    sentences: tuple[int, int],
    widths: Floats,
    random: np.random.Generator,
) -> float:
    """Visit this range of sentences, and count their jumps in `widths`. Returns their log weight."""
    for width in range(1 - WIDEST, WIDEST):
        trellis.near[CENTRE + width] = chain.jumps[WIDEST + width] - chain.jumps[0]
    total = 0.0
    for sentence in range(sentences[0], sentences[1]):
        glosses = text.glosses[text.gloss_starts[sentence] : text.gloss_starts[sentence + 1]]
        count_sentences(text, chain, sentence, sentence + 1, REMOVE)
        predict(chain.phonotactics, text.starts[sentence], text.starts[sentence + 1], edges.predictions)
        last = weigh_words(text, chain, priors, edges, sentence)
        weigh_positions(chain, priors, trellis, glosses)
        total += forward(chain, priors, edges, trellis, glosses, last)
        _sample_backward(chain, priors, edges, trellis, glosses, last, widths, random)
        count_sentences(text, chain, sentence, sentence + 1, ADD)
    return total


@borrowing
def _sample_backward(
    chain: Chain,
    priors: Priors,
    edges: Edges,
    trellis: Trellis,
    glosses: Ints,
    node: int,
    widths: Floats,
    random: np.random.Generator,
) -> None:
    alpha, moved, rescale, leave, backoff, boost, _, _, choices = trellis
    reach, size = edges.base.shape[1], len(glosses)
    width = -(-size // LANES) * LANES
    for gap in range(edges.nodes[0], edges.nodes[node]):
        chain.cuts[gap] = False
    for i in range(size):
        choices[i] = alpha[node * width + i]
    j = choose(choices, size, random)
    while node:
        words, ratio = reach - edges.first[node], 1.0
        for back in range(words):
            source, k = node - 1 - back, reach - 1 - back
            form, reuse = edges.form[node, k], edges.reuse[node, k]
            linked = unlinked = edges.base[node, k]
            if form != UNIQUE:
                linked += reuse * discounted(chain, priors, form, glosses[j]) * boost[j]
                unlinked += reuse * discounted(chain, priors, form, NULL) * boost[NULL]
            choices[2 * back] = ratio * linked * moved[source * width + j]
            choices[2 * back + 1] = ratio * unlinked * backoff[NULL] * alpha[source * width + j]
            ratio *= rescale[source]
        back, is_null = divmod(choose(choices, 2 * words, random), 2)
        node -= 1 + back
        chain.cuts[edges.nodes[node]], chain.links[edges.nodes[node]] = True, NULL if is_null else j
        if is_null:
            continue
        for i in range(size):
            choices[i] = alpha[node * width + i] * leave[i] * chain.jumps[_jump_slot(i, j)]
        i = choose(choices, size, random)
        widths[_jump_slot(i, j)] += 1
        j = i


@inline
def _jump_slot(i: int, j: int) -> int:
    return WIDEST + max(-WIDEST, min(j - i, WIDEST))
