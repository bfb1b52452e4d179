import math
from collections import Counter
from itertools import product

import numpy as np
import pytest

from benchmarks.orthographies import ORTHOGRAPHIES
from induction.control import Control
from induction.transliteration.cosegmentation import cosegment, new_sides, new_state, sweep
from induction.transliteration.segments import agglomerate, join


def cosegmentations(source, target, longest):
    if not source:
        yield from [] if target else [()]
        return
    for width in range(1, min(longest[0], len(source)) + 1):
        for length in range(min(longest[1], len(target)) + 1):
            for rest in cosegmentations(source[width:], target[length:], longest):
                yield ((source[:width], target[:length]), *rest)


def posterior(pairs, longest, strength):
    """The generative process of the paper, written out for every co-segmentation."""
    sources, targets = ("".join(side) for side in zip(*pairs, strict=True))

    def base(text, mean, alphabet):
        return (
            math.exp(-mean) * mean ** len(text) / math.factorial(len(text)) / len(set(alphabet)) ** len(text)
        )

    weights = {}
    for paths in product(*(cosegmentations(*pair, longest) for pair in pairs)):
        seen, weight = Counter(), 1.0
        for source, target in sum(paths, ()):
            prior = base(source, 1, sources) * base(target, len(targets) / len(sources), targets)
            weight *= (seen[source, target] + strength * prior) / (seen.total() + strength)
            seen[source, target] += 1
        weights[tuple((len(source), len(target)) for source, target in sum(paths, ()))] = weight
    return {sizes: weight / sum(weights.values()) for sizes, weight in weights.items()}


def distance(pairs, longest, strength, exact):
    sides, random, drawn = (
        new_sides([(list(s), list(t)) for s, t in pairs], longest),
        np.random.default_rng(0),
        Counter(),
    )
    state = new_state(sides)
    sweep(sides, state, strength, False, random)
    for _ in range(25_000):
        sweep(sides, state, strength, exact, random)
        drawn[tuple(tuple(size) for size in state.sizes.tolist() if size[0])] += 1
    expected = posterior(pairs, longest, strength)
    assert set(drawn) <= set(expected)
    return sum(abs(drawn[sizes] / drawn.total() - chance) for sizes, chance in expected.items()) / 2


@pytest.mark.parametrize(
    ("pairs", "longest", "strength"),
    [
        ([("aab", "xxy"), ("ab", "xy")], (2, 2), 5.0),
        ([("aba", "xy"), ("b", "yx")], (3, 2), 0.3),
        ([("aaa", "xxx"), ("ab", "xy")], (1, 3), 2.0),
    ],
)
def test_draws_match_exhaustive_enumeration(pairs, longest, strength):
    assert distance(pairs, longest, strength, exact=True) < 0.03


def test_the_enumeration_tells_an_uncorrected_sampler_apart():
    assert distance([("aaa", "xxx")], (1, 3), 2.0, exact=False) > 0.2


def test_long_sentences_are_cut_at_their_word_breaks():
    words = ORTHOGRAPHIES["iberian"].pairs(1000, 0)
    sentences = [words[first : first + 100] for first in range(0, 1000, 100)]
    pairs = [
        ([p for form, _ in row for p in form], list(" ".join(text for _, text in row))) for row in sentences
    ]
    found = cosegment(pairs, (1, 4), 40, Control())
    assert [join(word) for word in found] == [(tuple(form), tuple(text)) for form, text in words]


def test_a_pair_with_no_cosegmentation_gives_no_row():
    assert cosegment([(["a"], list("xyz")), (["b"], ["x"])], (1, 2), 5, Control()) == [[(("b",), ("x",))]]


def test_agglomeration_joins_adjacent_segments_up_to_a_length():
    word = [(("ʃ",), ("s", "h")), (("i",), ("i",)), (("p",), ("p",))]
    phrases = {("".join(source), "".join(target)) for source, target in agglomerate(word, 3)}
    assert phrases == {("ʃ", "sh"), ("i", "i"), ("p", "p"), ("ʃi", "shi"), ("ip", "ip")}
