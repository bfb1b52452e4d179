from itertools import pairwise

import numpy as np
import pytest

from induction.control import PREPARING, Control
from induction.corpus import CUT, FREE, Pair, Sentence, encode
from induction.errors import InductionError
from induction.experiments.references import Case
from induction.experiments.tuning import tune
from induction.models import joint
from tests.induction.planted import plant

PLANTED = plant()
LONG = "kʷaʃiʒuɬeʔoχyɣøʕæqɨɲɔɖɯβɛθʊðɤɸɐɳɪʈɒɭʌɽɜɕ"[:40]


def analyse(sentences, known=(), rejected=(), **control):
    return joint.run(encode(sentences, known, rejected), joint.Options(2, 10), Control(**control))


def pairs(analysis):
    return [(entry.form, entry.gloss) for entry in analysis.candidates]


def first_words(sentences, analysis):
    return encode(sentences).words(analysis.cuts)[0]


@pytest.fixture(scope="module")
def found():
    return analyse(PLANTED.sentences)


def test_finds_planted_words_meanings_and_links(found):
    links = set(map(tuple, found.links.tolist()))
    assert PLANTED.boundary_f(found.cuts) > 0.99
    assert PLANTED.recovered(found.candidates) > 0.9
    assert len(links & PLANTED.links) > 0.9 * len(links | PLANTED.links)
    assert found.links.tolist() == sorted(found.links.tolist())


def test_confidence_follows_the_ranking(found):
    confidences = [entry.confidence for entry in found.candidates]
    assert confidences == sorted(confidences, reverse=True)
    assert 0 <= confidences[-1] < 0.8 < confidences[0] <= 1


def test_the_trace_rises(found):
    assert len(found.trace) == 10
    assert found.trace[-1] > found.trace[0]


def test_the_seed_decides_the_output_and_the_threads_do_not(found):
    threaded = analyse(PLANTED.sentences, threads=3)
    assert (threaded.candidates, threaded.trace) == (found.candidates, found.trace)
    assert (threaded.cuts == found.cuts).all()
    assert analyse(PLANTED.sentences, seed=1).trace != found.trace


def test_progress_starts_by_preparing_and_only_goes_forward():
    reports = []
    analyse(
        PLANTED.segmented(20),
        [Pair(tuple(form)) for form in PLANTED.lexicon],
        report=lambda *at: reports.append(at),
    )
    stages, fractions = zip(*reports, strict=True)
    assert [*dict.fromkeys(stages)] == [
        PREPARING,
        "Finding words",
        "Finding meanings",
        "Looking for slips",
        "Ranking entries",
    ]
    assert (fractions[0], fractions[-1]) == (0, 1)
    assert all(-1e-9 < later - earlier < 0.1 for earlier, later in pairwise(fractions))


def test_tuning_searches_the_options_that_change_the_cuts():
    cases = [Case(sentence, "", None) for sentence in PLANTED.segmented()[:60]]
    tuned = tune(cases, "joint", Control(), held={"chains": 1, "sweeps": 4}, rounds=4)
    assert tuned.options.keys() == {"grain", "order", "guidance"}
    assert len(set(tuned.scores)) > 1


def test_a_report_that_raises_cancels_the_run():
    def cancel(stage, fraction):
        if fraction > 0.2:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        analyse(PLANTED.sentences, threads=2, report=cancel)


@pytest.mark.parametrize(
    "sentences",
    [
        [Sentence("a")],
        [Sentence("a", ["x"])],
        [Sentence("abc", ["x", "y"])],
        [Sentence("aaaaaa", ["x"])] * 3,
        [Sentence("ab", ["x"], [1], segmented=True), Sentence("abd")],
    ],
)
def test_tiny_corpora(sentences):
    corpus, analysis = encode(sentences), analyse(sentences)
    assert analysis.cuts[corpus.starts[:-1]].all()
    assert np.isfinite(
        [*analysis.trace, *analysis.doubt, *(entry.score for entry in analysis.candidates)]
    ).all()
    assert len(analysis.doubt) == len(sentences)


def test_without_translations_there_are_words_but_no_entries():
    planted = plant(translated=0)
    analysis = analyse(planted.sentences)
    assert planted.boundary_f(analysis.cuts) > 0.95
    assert (analysis.candidates, analysis.links.shape) == ([], (0, 3))


def test_segmented_unsegmented_and_untranslated_sentences_mix():
    planted = plant(translated=0.5)
    sentences = planted.segmented(30)
    sentences[0] = sentences[0]._replace(cuts=[1])
    sentences[40] = sentences[40]._replace(cuts=[1])
    corpus, analysis = encode(sentences), analyse(sentences)
    given = corpus.given != FREE
    assert (analysis.cuts[given] == (corpus.given[given] == CUT)).all()
    assert planted.boundary_f(analysis.cuts) > 0.95
    assert planted.recovered(analysis.candidates) > 0.85
    assert not analysis.doubt[:30].any()
    assert analysis.doubt[30:].all()


def test_a_wholly_segmented_corpus_is_only_glossed():
    analysis = analyse(PLANTED.segmented())
    assert (analysis.cuts == PLANTED.cuts).all()
    assert PLANTED.recovered(analysis.candidates) == 1


def test_a_gloss_may_be_several_words_but_takes_no_article():
    form, gloss = list(PLANTED.lexicon.items())[20]
    phrases = {word: f"the {word}" for word in PLANTED.lexicon.values()} | {gloss: "the member states"}
    sentences = [
        sentence._replace(translation=" ".join(map(phrases.get, sentence.translation)).split())
        for sentence in plant(1500).segmented()
    ]
    analysis = analyse(sentences)
    assert next(pair for pair in pairs(analysis) if pair[0] == form) == (form, "member states")
    words = encode(sentences).words(analysis.cuts)
    linked = [sentences[s].translation[j] for s, i, j in analysis.links if words[s][i] == form]
    assert linked.count("member") == linked.count("states") == sum(row.count(form) for row in words)


def test_rejected_pairs_are_neither_entries_nor_links(found):
    form, gloss = pairs(found)[0]
    analysis = analyse(PLANTED.sentences, rejected=[Pair(tuple(form), gloss)])
    words = PLANTED.corpus.words(analysis.cuts)
    assert (form, gloss) not in pairs(analysis)
    assert (form, gloss) not in {
        (words[s][i], PLANTED.sentences[s].translation[j]) for s, i, j in analysis.links
    }


def test_a_confirmed_entry_settles_a_word_seen_once():
    sentences = [Sentence("dujəmbrewip", ["hail", "falls"]), *PLANTED.sentences]
    analysis = analyse(sentences, [Pair(tuple("dujəm"), "falls"), Pair(tuple("brewip"), "hail")])
    assert first_words(sentences, analysis) == ["dujəm", "brewip"]
    assert analysis.links[:2].tolist() == [[0, 0, 1], [0, 1, 0]]


def test_known_words_that_the_corpus_lacks_are_not_entries():
    known = [
        Pair(("ʘ", "a"), "gloss1"),
        Pair(tuple("tatatata"), "gloss2"),
        Pair(tuple("ka"), "unheard of"),
        Pair(()),
    ]
    analysis = analyse(PLANTED.sentences, known)
    assert PLANTED.boundary_f(analysis.cuts) > 0.97
    assert not {"ʘa", "tatatata"} & dict(pairs(analysis)).keys()


@pytest.mark.parametrize("known", [[], [Pair(tuple(LONG))]])
def test_a_word_of_forty_phonemes_stays_whole_if_given_or_known(known):
    form, gloss = next(iter(PLANTED.lexicon.items()))
    sentence = Sentence(LONG + form, ["long", gloss], [] if known else [40], segmented=not known)
    sentences = [sentence, *PLANTED.sentences]
    analysis = analyse(sentences, known)
    assert first_words(sentences, analysis) == [LONG, form]
    assert (LONG, "long") in pairs(analysis)


def test_an_utterance_of_five_thousand_phonemes():
    planted = plant(400)
    rows = planted.sentences[:260]
    long = Sentence([p for row in rows for p in row.phonemes], [w for row in rows for w in row.translation])
    analysis = analyse([long, *planted.sentences[260:]])
    assert len(long.phonemes) > 5000
    assert np.isfinite(analysis.trace).all()
    assert (analysis.cuts == planted.cuts).mean() > 0.98


def test_a_sentence_too_large_to_align_is_refused():
    with pytest.raises(InductionError, match="Sentence 2 has 10,000 phonemes"):
        analyse([Sentence("ab"), Sentence("ab" * 5000, ["x"] * 5000)])
