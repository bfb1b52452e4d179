"""Scores against reference segmentations and alignments, as fractions."""

from collections.abc import Iterable, Sequence, Set
from itertools import accumulate, pairwise

Words = Sequence[Sequence[str]]  # each sentence's forms
Link = tuple[int, int, int]  # sentence, word, translation position


def segmentation_scores(found: Words, reference: Words) -> dict[str, float]:
    """Boundary, token and type precision, recall and F. A sentence's edges are not boundaries."""
    tokens = [_tokens(side) for side in (found, reference)]
    boundaries = [{(sentence, start) for sentence, start, _ in side if start} for side in tokens]
    types = [{word for words in side for word in words} for side in (found, reference)]
    return _scores("boundary", *boundaries) | _scores("token", *tokens) | _scores("type", *types)


def alignment_error_rate(found: Iterable[Link], sure: Iterable[Link], possible: Iterable[Link] = ()) -> float:
    """Och and Ney's rate. Sure links count as possible too."""
    links, needed = set(found), set(sure)
    allowed = needed.union(possible)
    return 1 - (len(links & needed) + len(links & allowed)) / max(len(links) + len(needed), 1)


def diagonal_links(words: int, places: int) -> list[tuple[int, int]]:
    """Each word with the translation word that lies as far along as its middle: a baseline with no model."""
    return [(word, (2 * word + 1) * places // (2 * words)) for word in range(words) if places]


def _tokens(sentences: Words) -> set[tuple[int, int, int]]:
    return {
        (number, start, end)
        for number, words in enumerate(sentences)
        for start, end in pairwise([0, *accumulate(map(len, words))])
    }


def _scores(name: str, found: Set[object], reference: Set[object]) -> dict[str, float]:
    right = len(found & reference)
    precision, recall = (right / len(side) if side else 0.0 for side in (found, reference))
    f = 2 * precision * recall / (precision + recall) if right else 0.0
    return {f"{name}_p": precision, f"{name}_r": recall, f"{name}_f": f}
