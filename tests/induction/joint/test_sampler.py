"""The sampler against an enumeration of every segmentation and alignment, written from the equations."""

from collections import Counter
from itertools import compress, pairwise, product

import numpy as np
import pytest

from induction.corpus import CUT, FREE, JOIN, Sentence, encode
from induction.kernels.phonotactics import (
    blank,
    count_word,
    new_phonotactics,
    new_predictions,
    predict,
    span_probability,
)
from induction.kernels.substrings import UNIQUE, substring_id
from induction.models.joint.chains import new_chain
from induction.models.joint.forward import new_workspace
from induction.models.joint.sampler import resample
from induction.models.joint.state import NULL, WIDEST, Priors, length_factors, new_text

PRIORS = Priors(length_factors(0.7, 0.1, 0.05), 2.0, 3.0, null=0.3, pair_discount=0.4, form_discount=0.6)
OTHERS = [
    ("abab", "x y", [2]),
    ("abb", "x", [2]),
    ("bab", "y z", [1]),
    ("aab", "", [1]),
    ("abab", "z x", [2]),
]


def prepare(phonemes, translation, gaps, reach):
    """A chain whose first sentence is the one to sample, with uneven weights wherever the model has any."""
    others = [Sentence(text, words.split(), cuts, segmented=True) for text, words, cuts in OTHERS]
    corpus, random = encode([Sentence(phonemes, translation), *others]), np.random.default_rng(0)
    corpus.given[list(gaps)] = list(gaps.values())
    text = new_text(corpus, reach)
    text.odds[:] = random.uniform(0.5, 2, len(text.odds))
    text.favour[:] = random.uniform(0.5, 2, len(text.favour))
    text.listed[substring_id(text.forms, 0, 2)] = 0.05
    chain = new_chain(text, new_phonotactics(corpus.phonemes), corpus.given == CUT, random)
    chain.jumps[1:-1] += random.uniform(0, 9, 2 * WIDEST - 1)
    return corpus, text, chain


def analysis(chain, start, end):
    """A sentence's words, as (start, end, translation position)."""
    edges = [*(start + np.flatnonzero(chain.cuts[start:end])).tolist(), end]
    return tuple((first, last, int(chain.links[first])) for first, last in pairwise(edges))


def emission(corpus, text, chain):
    """P(f | e) with its factors, from the words of every sentence but the first."""
    pairs, places = Counter(), {}
    for sentence in range(1, len(corpus)):
        for start, end, position in analysis(chain, *corpus.starts[sentence : sentence + 2]):
            pairs[corpus.form(start, end), text.glosses[text.gloss_starts[sentence] + position]] += 1
            places[corpus.form(start, end)] = start, end
    phonotactics = blank(chain.phonotactics)
    for span in places.values():
        count_word(phonotactics, *span, 1)
    predictions = new_predictions(phonotactics, corpus.starts[1])
    predict(phonotactics, 0, corpus.starts[1], predictions)
    lengths, s1, s0, _, d1, d0 = PRIORS

    def probability(start, end, gloss):
        form, number = corpus.form(start, end), substring_id(text.forms, start, end)
        reused, spelt = lengths[end - start]
        m_f = sum(f == form for f, _ in pairs)
        novel = (s0 + d0 * len(places)) * span_probability(predictions, start, end) * spelt
        p_f = (max(m_f - d0, 0) * reused + novel) / (len(pairs) + s0) + (text.listed[number] if m_f else 0)
        under = [count for (_, e), count in pairs.items() if e == gloss]
        p_ef = (max(pairs[form, gloss] - d1, 0) * reused + (s1 + d1 * len(under)) * p_f) / (sum(under) + s1)
        return p_ef * text.odds[start] * (1 if number == UNIQUE else text.favour[number])

    return probability


def enumerate_weights(corpus, text, chain):
    size, positions, emit = int(corpus.starts[1]), range(text.gloss_starts[1]), emission(corpus, text, chain)
    jumps = np.array(
        [[chain.jumps[WIDEST + np.clip(j - i, -WIDEST, WIDEST)] for j in positions] for i in positions]
    )
    choices = [{FREE: (0, 1), CUT: (1,), JOIN: (0,)}[gap] for gap in text.gaps[:size]]
    weights = {}
    for cuts in product(*choices):
        spans = list(pairwise([*compress(range(size), cuts), size]))
        if any((text.gaps[start:end] != JOIN).sum() > text.reach for start, end in spans):
            continue
        for links in product(positions, repeat=len(spans)):
            weight, i = 1.0, 0
            for span, j in zip(spans, links, strict=True):
                weight *= emit(*span, text.glosses[j])
                if j != NULL:
                    weight, i = weight * (1 - PRIORS.null) * jumps[i, j] / jumps[i, 1:].sum(), j
                elif len(positions) > 1:
                    weight *= PRIORS.null
            weights[tuple((*span, j) for span, j in zip(spans, links, strict=True))] = weight
    return weights


@pytest.mark.parametrize(
    ("phonemes", "translation", "gaps", "reach"),
    [
        pytest.param("abab", ["x", "y"], {}, 16, id="free"),
        pytest.param("abbab", [], {}, 16, id="untranslated"),
        pytest.param("ababba", ["y", "x", "y"], {1: JOIN, 4: CUT}, 16, id="given gaps"),
        pytest.param("abbab", ["x"], {}, 2, id="short reach"),
        pytest.param("abb", ["x", "y", "z", "w"] * 9, {1: JOIN}, 16, id="jumps wider than the lanes"),
    ],
)
def test_draws_match_exhaustive_enumeration(phonemes, translation, gaps, reach):
    corpus, text, chain = prepare(phonemes, translation, gaps, reach)
    weights = enumerate_weights(corpus, text, chain)
    workspace, widths, random = new_workspace(text, chain), np.zeros(2 * WIDEST + 1), np.random.default_rng(1)
    draws, total = Counter(), sum(weights.values())
    for _ in range(12_000):
        weight = resample(text, chain, PRIORS, *workspace, (0, 1), widths, random)
        draws[analysis(chain, 0, len(phonemes))] += 1

    assert weight == pytest.approx(np.log(total), abs=1e-4)
    assert draws.keys() <= weights.keys()
    expected = np.array(list(weights.values())) / total * draws.total()
    observed = np.array([draws[key] for key in weights])
    common = expected >= 3
    chi_square = ((observed - expected)[common] ** 2 / expected[common]).sum()
    assert expected[common].sum() > 0.8 * draws.total()
    assert chi_square < common.sum() + 4 * np.sqrt(2 * common.sum())
