"""Floors on slices of real corpora, 2 to 5 points under what the defaults reach."""

import numpy as np
import pytest

from benchmarks import corpora
from benchmarks.joint import commonest_words, misheard, plain, right_at, score, segmented, timed
from tests.shared_data import shared

QUICK = {"chains": 2, "sweeps": 12}


@pytest.fixture(autouse=True)
def _corpora():
    shared("corpora")


@pytest.mark.parametrize(
    ("name", "first", "floors"),
    [
        ("mboshi", 1200, {"token_f": 72}),
        ("griko", None, {"token_f": 59}),
        ("kalamang", None, {"token_f": 68}),
        ("jinghpaw", 400, {"token_f": 76}),  # far lower unless it finds its own grain
        ("tsez", 500, {"token_f": 74, "right@100": 83}),
        ("europarl", 600, {"token_f": 77, "right@500": 76}),
        ("brent", 3000, {"token_f": 78}),
    ],
)
def test_floors(name, first, floors):
    scores = score(name, plain(name, first, 0))
    assert {key: scores[key] for key, floor in floors.items() if scores[key] < floor} == {}


def test_segmented_sentences_improve_the_others():
    sentences = segmented("japhug", 200) + corpora.sentences("japhug", 800)[200:]
    before, after = (score("japhug", run, skip=200) for run in (plain("japhug", 800, 0), timed(sentences)))
    assert after["token_f"] > before["token_f"] + 8


def test_thirty_segmented_sentences_teach_that_words_are_short():
    sentences = segmented("jinghpaw", 30) + corpora.sentences("jinghpaw", 400)[30:]
    assert score("jinghpaw", timed(sentences, options=QUICK), skip=30)["token_f"] > 76


def test_a_lexicon_survives_simulated_errors():
    run = timed(misheard(corpora.sentences("europarl", 800), 0.15, 0), options=QUICK)
    assert right_at("europarl", run, 500) > 42


def test_a_recogniser_is_told_from_the_linguist_and_adds_to_the_lexicon():
    both, careful = (plain("mboshi_heard", first, 0) for first in (2000, 576))
    assert 500 < min(sentence for sentence, _ in both.outcome.analysis.readings) < 640
    assert not careful.outcome.analysis.readings
    assert right_at("mboshi", both, 1000) > right_at("mboshi", careful, 1000)


def test_a_word_list_improves_the_cuts():
    taught = timed(corpora.sentences("mboshi", 1200), known=commonest_words(segmented("mboshi", 1200), 200))
    assert score("mboshi", taught)["token_f"] > score("mboshi", plain("mboshi", 1200, 0))["token_f"] + 2


def test_the_most_doubtful_sentences_have_more_mistakes():
    outcome = plain("mboshi", 1200, 0).outcome
    reference = [row[1].split() for row in corpora.rows("mboshi.words", 1200)]
    wrong = np.array([found != words for found, words in zip(outcome.words, reference, strict=True)])
    assert wrong[np.argsort(-outcome.analysis.doubt)[:100]].mean() > wrong.mean() + 0.1
