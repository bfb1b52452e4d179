"""What every segmenter promises its callers."""

from functools import partial

import numpy as np
import pytest

from induction.control import PREPARING, Control
from induction.corpus import CUT, JOIN, Sentence, encode
from induction.kernels.chains import Chain
from induction.kernels.ngram import NgramChain
from induction.kernels.words import phonotactic_base
from induction.models import pyp
from induction.models.pypshmm.sampler import ClassChain
from induction.options import describe, parse
from induction.registry import load_model
from tests.induction.planted import plant
from tests.induction.segmenters import brute

PLANTED = plant()
SETTINGS = ["pyp", "pyp 3", "dpseg", "dpseg 1", "npylm", "pypshmm", "adaptor"]


@pytest.fixture(params=SETTINGS)
def analyse(request):
    name, *order = request.param.split()
    model = load_model(name)

    def run(corpus, control=None, **options):
        options |= {"order": order[0]} if order else {}
        return model.run(corpus, parse(model.Options, options), control or Control())

    return run


def test_the_planted_lexicon_is_recovered(analyse):
    analysis = analyse(PLANTED.corpus)
    assert PLANTED.boundary_f(analysis.cuts) > 0.93  # a chain may join one pair of words for good
    assert PLANTED.recovered(analysis.candidates) >= 0.9
    assert analysis.trace[-1] > analysis.trace[0]


def test_given_cuts_and_joins_are_kept_even_in_a_very_long_word(analyse):
    long_word = Sentence("ka" + "potikamu" * 100 + "ka", cuts=[2, 802], segmented=True)
    wrong = [
        sentence._replace(cuts=[1, 3], segmented=number % 2 == 0)
        for number, sentence in enumerate(PLANTED.sentences[:30])
    ]
    corpus = encode([long_word, long_word, *wrong, *PLANTED.sentences[:60]])
    analysis = analyse(corpus, sweeps=8, chains=1)
    assert analysis.cuts[corpus.given == CUT].all()
    assert not analysis.cuts[corpus.given == JOIN].any()
    assert np.isfinite(analysis.trace).all()


def test_words_are_found_in_one_utterance_of_over_5000_phonemes(analyse):
    planted = plant(sentences=280)
    phonemes = [phoneme for sentence in planted.sentences for phoneme in sentence.phonemes]
    assert len(phonemes) > 5000
    analysis = analyse(encode([Sentence(phonemes)]))
    assert 2 * (analysis.cuts & planted.cuts).sum() / (analysis.cuts.sum() + planted.cuts.sum()) > 0.85
    assert analysis.candidates == []


@pytest.mark.parametrize(
    "rows", [["a"], ["ab"], ["a", "a"], ["a" * 600]], ids=["one", "two", "twice", "monotone"]
)
def test_tiny_corpora(analyse, rows):
    corpus = encode([Sentence(row, ["word"]) for row in rows])
    analysis = analyse(corpus, sweeps=4, chains=1)
    assert ["".join(words) for words in corpus.words(analysis.cuts)] == rows
    assert len(analysis.trace) == 4
    assert np.isfinite(analysis.trace).all()


def test_the_seed_decides_the_result_and_the_threads_do_not(analyse):
    corpus = encode(PLANTED.sentences[:60])
    one, two, other = (analyse(corpus, Control(*setting), sweeps=4) for setting in [(1, 1), (1, 2), (2, 1)])
    assert (one.cuts == two.cuts).all()
    assert one.trace == two.trace != other.trace


def test_progress_starts_with_preparing_and_can_cancel(analyse):
    reports = []

    def report(stage, done):
        reports.append((stage, done))
        if done > 0.1:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        analyse(PLANTED.corpus, Control(report=report))
    assert reports[0] == (PREPARING, 0)
    assert reports[-1][0] != PREPARING
    assert reports[-1][1] < 0.15


@pytest.mark.parametrize("name", ["pyp", "dpseg", "npylm", "pypshmm", "adaptor"])
@pytest.mark.parametrize("end", ["low", "high"])
def test_options_work_at_the_ends_of_their_ranges(name, end):
    model = load_model(name)
    values = {
        item.name: getattr(item, end)
        for item in describe(model.Options)
        if item.tune and item.low is not None
    }
    options = parse(model.Options, values | {"sweeps": 6, "chains": 1})
    assert np.isfinite(model.run(encode(PLANTED.sentences[:20]), options, Control()).trace).all()


def test_the_burn_in_settles_a_word_that_is_cut_in_half_of_its_places():
    corpus = encode([Sentence("ab")] * 80)
    chain = brute.start(corpus, 2, partial(NgramChain, prior=pyp.prior(corpus, pyp.Options())))
    brute.run(Chain.sweep(chain, 0))
    assert 0.3 < chain.lattice.cuts[1::2].mean() < 0.7
    for _ in range(10):
        brute.run(chain.flip_types(settle=True))
    assert not chain.lattice.cuts[1::2].any()


def test_pypshmm_separates_two_kinds_of_word_that_alternate():
    random = np.random.default_rng(0)
    kinds = [["pa", "ti", "ku", "me"], ["so", "la", "ni", "wu"]]
    rows = ["".join(random.choice(kinds[place % 2]) for place in range(6)) for _ in range(200)]
    corpus = encode([Sentence(row, cuts=range(0, 12, 2), segmented=True) for row in rows])
    chain = brute.start(corpus, 4, partial(ClassChain, base=phonotactic_base(corpus, 2), classes=2))
    for _ in range(150):
        brute.run(chain.sweep(0.1))
    labels = chain.model.labels[:-1]
    assert abs(labels[0::4].mean() - labels[2::4].mean()) > 0.9
