"""Each sampler visits the analyses of a tiny corpus as often as enumeration says it should."""

import math
from collections import defaultdict
from functools import partial
from itertools import pairwise, product

import numpy as np
import pytest

from induction.corpus import Sentence, encode
from induction.kernels import histories, ngram
from induction.kernels.chains import Chain
from induction.kernels.ngram import NgramChain, Prior
from induction.kernels.restaurant import REMOVE, SCORE
from induction.kernels.words import uniform_base
from induction.models import dpseg, npylm
from induction.models.adaptor.sampler import GrammarChain
from induction.models.dpseg import unigram
from induction.models.pypshmm.sampler import ClassChain
from tests.induction.segmenters import brute
from tests.induction.segmenters.brute import Draw, cuts_of, distance, probability, run, segmentations

LENGTHS = np.array([0.0, 0.5, 0.3, 0.2])
LONGEST = 3
PLAIN = encode([Sentence("abab"), Sentence("aab")])
GIVEN = encode([Sentence("abab", cuts=[3]), Sentence("aab"), Sentence("ab", segmented=True)])
REPEATS = encode([Sentence("aaa"), Sentence("bb")])  # a word raises its own count within a sentence
SITES = encode([Sentence("abaab", cuts=[2, 3]), Sentence("bab", cuts=[1])])  # only the gaps of "ab" are free
SAMPLES, CLOSE = 6000, 0.04


def spelt(word):
    return LENGTHS[len(word)] / 2 ** len(word)


def ngram_draws(sentences, parameters):
    for words in sentences:
        history = ["$"]
        for word in [*words, "$"]:
            draw = Draw((), parameters[0], word, 0.5 if word == "$" else 0.5 * spelt(word))
            for level in range(1, min(len(parameters), len(history) + 1)):
                draw = Draw(tuple(history[-level:]), parameters[level], word, parents=(draw,))
            yield draw
            history.append(word)


@pytest.mark.parametrize(
    ("corpus", "parameters"),
    [
        (PLAIN, [(0.0, 1.0), (0.0, 0.5)]),
        (GIVEN, [(0.3, 1.0), (0.5, 0.2)]),
        (PLAIN, [(0.3, 1.0), (0.5, 0.2), (0.2, 0.5)]),
    ],
    ids=["dirichlet bigram", "pitman-yor bigram with given cuts", "pitman-yor trigram"],
)
def test_ngram_sweeps(corpus, parameters):
    prior = Prior(uniform_base(corpus, LENGTHS), parameters, infer=False)
    chain = brute.start(corpus, LONGEST, partial(NgramChain, prior=prior))
    exact = {
        cuts: probability(ngram_draws(words, parameters)) for cuts, words in segmentations(corpus, LONGEST)
    }
    assert distance(lambda: run(chain.sweep(0)) or cuts_of(chain), SAMPLES, exact) < CLOSE


@pytest.mark.parametrize("order", [2, 3])
def test_type_moves_alone(order):
    """Each "ab" is one word or two, and only a type move can change that."""
    parameters = [(0.3, 2.0), (0.5, 1.0), (0.2, 0.5)][:order]
    prior = Prior(uniform_base(SITES, LENGTHS), parameters, infer=False)
    chain = brute.start(SITES, LONGEST, partial(NgramChain, prior=prior))
    chain.lattice.cuts[:] = True
    run(chain.sweep(0))
    exact = {
        cuts: probability(ngram_draws(words, parameters))
        for cuts, words in segmentations(SITES, LONGEST)
        if cuts[1] == cuts[4] == cuts[7]
    }
    assert min(exact.values()) > 0.1 * max(exact.values())
    assert distance(lambda: run(chain.flip_types(settle=False)) or cuts_of(chain), SAMPLES, exact) < CLOSE


def test_npylm_proposes_a_sentence_as_its_nested_model_scores_it():
    rows = ["ababb", "abab", "babb", "abbab", "aab", "abab", "bbab"]
    corpus = encode([Sentence(row) for row in rows])
    prior = npylm.prior(corpus, npylm.Options(strength=0.5))
    chain = brute.start(corpus, LONGEST, partial(NgramChain, prior=prior))
    run(chain.sweep(0))

    def visit(path, change):
        index, contexts = chain.lattice.substrings, chain.scratch.contexts
        return ngram._visit_path(
            chain.words, index, contexts, np.array(path), 0, len(path), change, chain.random
        )

    def propose():
        path = chain.scratch.new
        return tuple(
            path[histories.sample_backward(chain.words.franchise, chain.chart, 0, 5, path, chain.random) :]
        )

    visit(np.flatnonzero(chain.lattice.cuts[:6]), REMOVE)
    histories.forward(chain.words, chain.lattice, chain.chart, 0, 5)
    paths = [(*np.flatnonzero(cuts), 5) for cuts, _ in segmentations(encode([Sentence(rows[0])]), LONGEST)]
    assert distance(propose, SAMPLES, {path: math.exp(visit(path, SCORE)) for path in paths}) < CLOSE


def unigram_and_posterior(corpus, strength):
    options = dpseg.Options(order=1, longest=LONGEST, stop=0.4, unigram_strength=strength)
    exact = {}
    for cuts, sentences in segmentations(corpus, LONGEST):
        words = [word for words in sentences for word in words]
        ends = (
            math.factorial(len(corpus))
            * math.factorial(len(words) - len(corpus))
            / math.factorial(len(words) + 1)
        )
        draws = [
            Draw((), (0, strength), word, 0.4 * 0.6 ** (len(word) - 1) / 2 ** len(word)) for word in words
        ]
        exact[cuts] = ends * probability(draws)
    return brute.start(corpus, LONGEST, dpseg.chain_maker(corpus, options)), exact


@pytest.mark.parametrize("corpus", [PLAIN, GIVEN, REPEATS], ids=["plain", "given cuts", "repeats"])
def test_dpseg_unigram(corpus):
    chain, exact = unigram_and_posterior(corpus, 1.5)
    assert distance(lambda: run(chain.sweep(0)) or cuts_of(chain), SAMPLES, exact) < CLOSE


@pytest.mark.parametrize("corpus", [PLAIN, GIVEN, REPEATS], ids=["plain", "given cuts", "repeats"])
def test_dpseg_unigram_odds_at_every_gap_of_every_segmentation(corpus):
    """A count that is wrong by one can move the frequencies by less than their noise, so nothing is drawn."""
    chain, exact = unigram_and_posterior(corpus, 1.5)

    def flip(gaps):
        return math.exp(unigram._flip(chain.model, chain.lattice, gaps))

    for cuts, other in product(exact, repeat=2):
        gaps = np.flatnonzero(np.not_equal(cuts, other))
        if len(gaps) == 1:
            flip(np.flatnonzero(np.greater(cuts, cuts_of(chain))))  # cuts first, so no word grows too long
            flip(np.flatnonzero(np.less(cuts, cuts_of(chain))))
            assert flip(gaps) == pytest.approx(exact[other] / exact[cuts])


def test_dpseg_unigram_type_moves_alone():
    chain, exact = unigram_and_posterior(SITES, 6.0)
    unigram._flip(chain.model, chain.lattice, np.flatnonzero(~chain.lattice.cuts))
    exact = {cuts: weight for cuts, weight in exact.items() if cuts[1] == cuts[4] == cuts[7]}
    assert distance(lambda: run(chain.flip_types()) or cuts_of(chain), SAMPLES, exact) < CLOSE


def test_dpseg_unigram_traces_each_word_given_the_others():
    chain, _ = unigram_and_posterior(encode([Sentence("aab", cuts=[1, 2], segmented=True)]), 1.5)
    run(chain.sweep(0))
    new = 1.5 * 0.4 / 2
    assert math.exp(chain.log_likelihood) == pytest.approx((1 + new) ** 2 * new / (2 + 1.5) ** 3)


def test_pypshmm_words_and_classes():
    corpus = encode([Sentence("aab"), Sentence("ab")])
    emissions, transitions = [(0.3, 1.0), (0.2, 0.3)], [(0.4, 2.0), (0.1, 0.5)]
    chain = brute.start(corpus, LONGEST, partial(ClassChain, base=uniform_base(corpus, LENGTHS), classes=2))
    chain.model.words.franchise.parameters[:], chain.model.order.parameters[:] = emissions, transitions
    exact = defaultdict(float)
    for cuts, sentences in segmentations(corpus, LONGEST):
        for labels in product(*(product("xy", repeat=len(words)) for words in sentences)):
            steps = [
                Draw((before,), transitions[1], after, parents=(Draw((), transitions[0], after, 1 / 3),))
                for row in labels
                for before, after in pairwise(["$", *row, "$"])
            ]
            words = [
                Draw((label,), emissions[1], word, parents=(Draw((), emissions[0], word, spelt(word)),))
                for row in zip(labels, sentences, strict=True)
                for label, word in zip(*row, strict=True)
            ]
            exact[cuts, labels[0][0] == labels[1][0]] += probability(steps) * probability(words)

    def sample():
        run(Chain.sweep(chain, 0))
        return cuts_of(chain), chain.model.labels[0] == chain.model.labels[3]

    assert distance(sample, SAMPLES, exact) < CLOSE


@pytest.mark.parametrize(
    ("sentences", "adaptors"),
    [
        ([Sentence("abab"), Sentence("ab")], [(0.2, 0.5), (0.3, 2.0)]),
        ([Sentence("aba"), Sentence("aba", cuts=[2]), Sentence("b")], [(0.2, 0.5), (0.3, 2.0)]),
        ([Sentence("aaa"), Sentence("b")], [(0.2, 5.0), (0.3, 0.5)]),
    ],
    ids=["plain", "given cuts", "repeats"],
)
def test_adaptor_trees_and_table_labels(sentences, adaptors):
    corpus, stops = encode(sentences), [0.6, 0.4]
    chain = brute.start(corpus, LONGEST, partial(GrammarChain, corpus=corpus))
    grammar = chain.grammar._replace(words=chain.grammar.words._replace(base=uniform_base(corpus, LENGTHS)))
    grammar.collocations.parameters[0], grammar.words.franchise.parameters[0] = adaptors
    chain.grammar, grammar.stops[:] = grammar, stops

    def listed(items, stop):
        return stop * (1 - stop) ** (len(items) - 1)

    def draw(words):
        parents = tuple(Draw("word", adaptors[1], word, spelt(word)) for word in words)
        return Draw("collocation", adaptors[0], words, listed(words, stops[1]), parents)

    exact = defaultdict(float)
    for cuts, words in segmentations(corpus, LONGEST):
        for rows in product(*map(brute.groupings, words)):
            trees = [tree for row in rows for tree in row]
            if all(len("".join(tree)) <= LONGEST for tree in trees):
                rules = math.prod(listed(row, stops[0]) for row in rows)
                exact[cuts, len(trees)] += rules * probability(map(draw, trees))

    run(Chain.sweep(chain, 0))
    visits = np.tile(chain.pieces, (5, 1))

    def sample():
        chain.visit(visits)
        run(chain.relabel_tables())
        return cuts_of(chain), chain.outer.cuts.sum() - 1

    assert distance(sample, SAMPLES, exact) < CLOSE
