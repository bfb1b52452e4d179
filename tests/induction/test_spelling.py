from itertools import pairwise, product

import pytest

from induction.corpus import Sentence, encode
from induction.kernels.spelling import count_word, new_predictions, new_spelling, predict, span_probability


def trained(words, queries, order):
    corpus = encode([Sentence(word) for word in [*words, *queries]])
    spans = list(pairwise(corpus.starts.tolist()))
    spelling = new_spelling(corpus.phonemes, order)
    for span in spans[: len(words)]:
        count_word(spelling, *span, 1)
    return spelling, spans


def probability(spelling, start, end):
    predictions = new_predictions(spelling, end - start)
    predict(spelling, start, end, predictions)
    return span_probability(predictions, 0, end - start)


@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_all_words_sum_to_one(order):
    queries = [word for length in range(1, 13) for word in product("ab", repeat=length)]
    spelling, spans = trained(["a", "b", "ab", "ba"] * 5, queries, order)
    assert 0.99 < sum(probability(spelling, *span) for span in spans[20:]) <= 1


def test_words_like_the_counted_ones_are_likelier():
    spelling, spans = trained(["kata", "taka", "kaka", "tatata"], ["tata", "atat"], 3)
    assert probability(spelling, *spans[-2]) > 10 * probability(spelling, *spans[-1])


def test_removing_words_in_any_order_leaves_nothing():
    spelling, spans = trained(["kata", "taka", "kata", "a"], [], 3)
    for index in (1, 0, 3, 2):
        count_word(spelling, *spans[index], -1)
    assert not spelling.counts.any()


def test_a_very_long_word_is_not_impossible():
    spelling, spans = trained(["ab"], ["abc" * 2000], 3)
    assert probability(spelling, *spans[-1]) > 0
