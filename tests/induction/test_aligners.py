"""What `ibm`, `model3p` and `itg` promise to every caller."""

from itertools import chain

import numpy as np
import pytest

from induction.control import PREPARING, Control
from induction.corpus import CUT, JOIN, Sentence, encode
from induction.errors import InductionError
from induction.options import describe, parse
from induction.registry import load_model
from tests.induction.planted import plant

every_model = pytest.mark.parametrize("name", ["ibm", "model3p", "itg"])


def run(name, sentences, control=None, **options):
    model, corpus = load_model(name), encode(sentences)
    analysis = model.run(corpus, parse(model.Options, options), control or Control())
    words, links = corpus.words(analysis.cuts), analysis.links.tolist()
    assert analysis.cuts[corpus.given == CUT].all() and not analysis.cuts[corpus.given == JOIN].any()
    assert analysis.links.dtype == np.int32 and links == sorted(links)
    assert all(0 <= j < len(words[row]) and 0 <= i < len(sentences[row].translation) for row, j, i in links)
    assert analysis.trace and np.isfinite(analysis.trace).all()
    scores = [entry.score for entry in analysis.candidates]
    assert scores == sorted(scores, reverse=True)
    assert all(entry.form and entry.gloss and 0 < entry.confidence < 1 for entry in analysis.candidates)
    return analysis


@pytest.mark.parametrize(
    ("name", "options", "least"),
    [("ibm", {}, 0.8), ("ibm", {"dictionary": "one-direction"}, 0.8), ("model3p", {}, 0.9), ("itg", {}, 0.9)],
)
def test_recovers_the_planted_lexicon(name, options, least):
    planted = plant()
    analysis = run(name, planted.sentences, **options)
    assert planted.recovered(analysis.candidates) >= least
    assert planted.boundary_f(analysis.cuts) >= least
    assert analysis.trace[-1] > analysis.trace[0]


@every_model
def test_aligns_the_words_of_a_segmented_corpus(name):
    planted = plant(150)
    analysis = run(name, planted.segmented())
    assert planted.recovered(analysis.candidates) >= 0.95
    assert len(planted.links ^ set(map(tuple, analysis.links.tolist()))) < 0.1 * len(planted.links)


@every_model
def test_keeps_cuts_and_joins_that_the_data_speak_against(name):
    sentences = plant(60).sentences
    sentences[0] = sentences[0]._replace(cuts=[1], segmented=True)
    sentences[1] = sentences[1]._replace(cuts=[1, 3])
    sentences[2] = sentences[2]._replace(cuts=[1], translation=())
    first, second, *_ = encode(sentences).words(run(name, sentences).cuts)
    assert len(first) == 2
    assert len(second) > 3


@every_model
def test_cuts_untranslated_sentences_into_the_words_of_the_others(name):
    planted = plant(translated=0.7)
    bare = np.repeat([not row.translation for row in planted.sentences], np.diff(planted.corpus.starts))
    assert (run(name, planted.sentences).cuts == planted.cuts)[bare].mean() > 0.9


@every_model
def test_refuses_a_corpus_without_translations(name):
    with pytest.raises(InductionError, match="no sentence has one"):
        run(name, plant(5, translated=0).sentences)


@every_model
@pytest.mark.parametrize(
    "sentences",
    [
        [Sentence("a", ["one"])],
        [Sentence("aaaa", ["one", "one"]), Sentence("b")],
        [Sentence("b"), Sentence("a", ["word"] * 500)],
        [Sentence("abc" * 300, ["one"]), Sentence("ab" * 400, ["one", "two"], segmented=True)],
    ],
)
def test_copes_with_tiny_and_lopsided_corpora(name, sentences):
    assert len(run(name, sentences).cuts) == sum(len(row.phonemes) for row in sentences)


@every_model
def test_finds_words_in_a_very_long_utterance(name):
    planted = plant(260)
    rest = planted.sentences[200:]
    long = Sentence(*(list(chain.from_iterable(row[side] for row in rest)) for side in (0, 1)))
    cuts = run(name, [*planted.sentences[:200], long]).cuts
    assert (cuts == planted.cuts)[-len(long.phonemes) :].mean() > 0.85


@every_model
def test_repeats_from_its_seed_whatever_the_threads(name):
    sentences = plant(40).sentences
    first, second = (run(name, sentences, Control(seed=3, threads=threads)) for threads in (1, 3))
    assert np.array_equal(first.cuts, second.cuts) and np.array_equal(first.links, second.links)
    assert (first.candidates, first.trace) == (second.candidates, second.trace)


@every_model
def test_reports_rising_progress_and_can_be_cancelled(name):
    sentences, reports = plant(20).sentences, []
    run(name, sentences, Control(report=lambda *report: reports.append(report)))
    fractions = np.array([fraction for _, fraction in reports])
    assert reports[0] == (PREPARING, 0)
    assert np.diff(fractions).min() > -1e-9 and 0.9 < fractions[-1] <= 1

    def cancel(stage, fraction):
        if fraction > 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        run(name, sentences, Control(report=cancel))


@every_model
@pytest.mark.parametrize("end", ["low", "high"])
def test_runs_with_every_option_at_its_limit(name, end):
    limits = {item.name: getattr(item, end) for item in describe(load_model(name).Options)}
    options = {key: value for key, value in limits.items() if value is not None}
    assert run(name, plant(4).sentences, **options | ({"sweeps": 2} if "sweeps" in options else {})).cuts[0]
