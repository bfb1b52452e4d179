from itertools import pairwise, product

import pytest

from induction.corpus import Sentence, encode
from induction.kernels.phonotactics import (
    count_word,
    new_phonotactics,
    new_predictions,
    predict,
    span_probability,
)


def trained(words, queries, order):
    corpus = encode([Sentence(word) for word in [*words, *queries]])
    spans = list(pairwise(corpus.starts.tolist()))
    phonotactics = new_phonotactics(corpus.phonemes, order)
    for span in spans[: len(words)]:
        count_word(phonotactics, *span, 1)
    return phonotactics, spans


def probability(phonotactics, start, end):
    predictions = new_predictions(phonotactics, end - start)
    predict(phonotactics, start, end, predictions)
    return span_probability(predictions, 0, end - start)


@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_all_words_sum_to_one(order):
    queries = [word for length in range(1, 13) for word in product("ab", repeat=length)]
    phonotactics, spans = trained(["a", "b", "ab", "ba"] * 5, queries, order)
    assert 0.99 < sum(probability(phonotactics, *span) for span in spans[20:]) <= 1


def test_words_like_the_counted_ones_are_likelier():
    phonotactics, spans = trained(["kata", "taka", "kaka", "tatata"], ["tata", "atat"], 3)
    assert probability(phonotactics, *spans[-2]) > 10 * probability(phonotactics, *spans[-1])


def test_removing_words_in_any_order_leaves_nothing():
    phonotactics, spans = trained(["kata", "taka", "kata", "a"], [], 3)
    for index in (1, 0, 3, 2):
        count_word(phonotactics, *spans[index], -1)
    assert not phonotactics.counts.any()


def test_a_very_long_word_is_not_impossible():
    phonotactics, spans = trained(["ab"], ["abc" * 2000], 3)
    assert probability(phonotactics, *spans[-1]) > 0
