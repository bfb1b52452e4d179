import sys

import pytest

from induction.control import Control
from induction.corpus import Sentence
from induction.errors import InductionError
from induction.experiments.plans import Plan, plan_comparison
from induction.experiments.references import Case, Links, Reference, carry_links, parse_links, segmented
from induction.experiments.trials import run_trial
from induction.experiments.tuning import tune
from induction.pipeline import induce
from induction.reading import Reading
from induction.transcription import Transcriber
from tests.induction.planted import plant

PLANTED = plant(sentences=120)
CASES = [
    Case(
        sentence._replace(cuts=sentence.cuts[1:]),
        links=Links(frozenset(link[1:] for link in PLANTED.links if link[0] == number), frozenset()),
    )
    for number, sentence in enumerate(PLANTED.segmented())
]
BARE = [Case(sentence) for sentence in PLANTED.sentences]
QUICK = {"sweeps": 4, "chains": 1}


def test_a_model_does_as_it_would_with_no_references():
    result = run_trial(CASES, Plan("dpseg", QUICK), Control())
    alone = induce(PLANTED.sentences, model="dpseg", options=QUICK)
    assert result.outcome.words == alone.words
    assert result.scores["boundary_f"] == pytest.approx(PLANTED.boundary_f(alone.analysis.cuts))
    assert result.scores["boundary_f"] < 1


def test_the_oracle_aligns_the_reference_words_of_the_sentences_that_have_them():
    result = run_trial([*BARE[:20], *CASES[20:]], Plan("oracle"), Control())
    assert result.taken == [*range(20, 120)]
    assert result.scores["token_f"] == 1 and result.scores["aer"] < 0.05
    with pytest.raises(InductionError, match="needs reference words"):
        run_trial(BARE, Plan("oracle"), Control())


def test_errors_carry_the_words_and_links_along_and_are_the_same_at_every_size():
    small, large = (
        run_trial(CASES, Plan("oracle", size=size, error_rate=0.1), Control()) for size in (30, None)
    )
    assert small.outcome.words == large.outcome.words[:30]
    whole = [word in PLANTED.lexicon for words in large.outcome.words for word in words]
    assert 0.5 < sum(whole) / len(whole) < 0.7  # 0.9 to the power of a word's five phonemes
    assert large.scores["aer"] < 0.3


def test_a_small_size_takes_the_sentences_that_can_be_scored():
    result = run_trial([*BARE[:100], *CASES[100:]], Plan("dpseg", QUICK, size=25), Control())
    assert result.taken == [*range(5), *range(100, 120)]
    assert (result.scores["sentences"], result.scores["scored"]) == (25, 20)


@pytest.mark.parametrize(
    ("found", "links", "expected"),
    [
        ([0, 0, 0, 1, 1, 1], [(0, 1), (1, 0)], {(0, 1), (1, 0)}),
        ([0, 0, 1, 1, 1, 1], [(0, 1), (1, 0)], {(0, 1), (1, 0)}),
        ([0, 0, 0, 0, 0, 0], [(0, 0), (0, 1)], {(0, 0), (0, 1), (1, 0), (1, 1)}),
        ([0, 1, 2, 3, 4, 5], [(0, 1), (1, 1), (2, 0), (3, 0)], {(0, 1)}),
    ],
    ids=["right", "a little off", "run together", "in pieces"],
)
def test_a_reference_word_has_the_links_of_half_its_phonemes(found, links, expected):
    assert set(carry_links(links, found, [0, 0, 0, 1, 1, 1])) == expected


def test_a_word_that_errors_deleted_leaves_no_empty_word():
    reference = Reference([0, 0, 2, 2])
    assert (reference.cuts, reference.words([*"abcd"])) == ([2], ["ab", "cd"])


def test_links_count_the_words_as_typed():
    transcriber, words = Transcriber(Reading()), "ab [...] cd"
    sentence = segmented(Sentence([*"abcd"], ["x", "y", "z"]), words, transcriber)
    assert str(parse_links("2?0 0-0 1-1 2-2", words, sentence, transcriber)) == "0-0 1-2 1?0"
    for text in ("3-0", "0-3", "0:1"):
        with pytest.raises(InductionError, match=text):
            parse_links(text, words, sentence, transcriber)


def test_sizes_beyond_the_corpus_are_run_once_and_a_matrix_brings_its_rate():
    plans = plan_comparison(
        {"ibm": {}}, available=100, sizes=[500, 50, 100], confusions={"a": {"a": 9, "b": 1}}
    )
    assert [plan.label for plan in plans] == ["ibm, 50 sentences, 10% errors", "ibm, 10% errors"]


def test_tuning_starts_from_the_usual_options_and_its_best_can_be_repeated():
    options, scores = tune(CASES, "dpseg", Control(), held=QUICK | {"order": 1}, rounds=6, size=60)

    def token_f(values):
        return run_trial(CASES, Plan("dpseg", QUICK | {"order": 1} | values, 60), Control()).scores["token_f"]

    assert "order" not in options and len(set(scores)) > 1
    assert (scores[0], max(scores)) == (token_f({}), token_f(options))


def test_tuning_says_what_it_lacks(monkeypatch):
    with pytest.raises(InductionError, match="has them for 5"):
        tune([*CASES[:5], *BARE[5:]], "dpseg", Control())
    monkeypatch.setitem(sys.modules, "optuna", None)
    with pytest.raises(InductionError, match=r"pip install .*tuning"):
        tune(CASES, "dpseg", Control())
