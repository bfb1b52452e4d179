"""Linking the found words to the translations, with glosses of one word or several."""

from collections.abc import Sequence
from dataclasses import replace
from threading import Lock
from typing import NamedTuple

import numpy as np

from induction.alignment.agreement import agree
from induction.alignment.grid import Side
from induction.arrays import Flags, Floats, Ints, offsets
from induction.control import Control
from induction.corpus import EncodedCorpus
from induction.models.joint.constants import Meanings

STAGE = "Finding meanings"


class Words(NamedTuple):
    """The words of a segmentation. Forms that are spelt alike are one type."""

    side: Side
    edges: Ints  # the phoneme at which each word begins, and the end
    forms: list[str]  # [type]
    phonemes: list[tuple[str, ...]]  # [type]


class Links(NamedTuple):
    """Words and translation tokens are counted through the corpus."""

    word: Ints
    start: Ints  # the gloss's first token
    end: Ints
    weight: Floats

    def select(self, rows: Ints | Flags) -> "Links":
        return Links(self.word[rows], self.start[rows], self.end[rows], self.weight[rows])


def _classes(items: Sequence[Sequence[str]], first: int | None) -> Ints:
    """A number for each item, shared by those that begin alike."""
    return Side.of([[item[:first] for item in items]]).tokens


def _stem_first(forms: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """The forms, reversed if the language mostly prefixes. Stems are more varied than affixes."""

    def sameness(items: list[tuple[str, ...]]) -> float:
        counts = np.bincount(_classes(items, Meanings.END))
        return float((counts * np.log(counts)).sum())

    return min(forms, [form[::-1] for form in forms], key=sameness)


def group(*columns: Ints) -> Ints:
    """A number for each distinct row. No cell may be below -1."""
    groups = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        groups = np.unique(groups * (int(column.max(initial=0)) + 2) + column + 1, return_inverse=True)[1]
    return groups


def total(groups: Ints, weights: Floats | Flags | None = None) -> Floats:
    """For each row, the sum over its group."""
    return np.bincount(groups, weights)[groups].astype(float)


def link(corpus: EncodedCorpus, words: Words, control: Control, quick: bool = False) -> Links:
    """Average the aligner over the views, so that a rare inflection borrows from its relatives."""
    views = Meanings.VIEWS[:1] if quick else Meanings.VIEWS
    stems, done, lock = _stem_first(words.phonemes), dict.fromkeys(views, 0.0), Lock()

    def align(view: tuple[int | None, int | None]) -> tuple[Ints, Floats]:
        def report(_: str, fraction: float) -> None:
            with lock:
                done[view] = fraction
                control.report(STAGE, sum(done.values()) / len(done))

        forms = words.side._replace(tokens=_classes(stems, view[0])[words.side.tokens])
        glosses = Side(_classes(corpus.vocabulary, view[1])[corpus.translations], corpus.translation_starts)
        return agree(forms, glosses, replace(control, report=report))

    pairs, weights = map(np.concatenate, zip(*control.map(align, views), strict=True))
    word, token = pairs.T
    links = _merge(Links(word, token, token + 1, weights / len(views)))
    return _merge(_widen(corpus, words, links)) if len(word) else links


def _merge(links: Links) -> Links:
    same = group(links.word, links.start, links.end)
    weights = np.minimum(np.bincount(same, links.weight), 1)
    return links.select(np.unique(same, return_index=True)[1])._replace(weight=weights)


def _widen(corpus: EncodedCorpus, words: Words, links: Links) -> Links:
    """Add to a gloss the neighbour that nearly always comes with it, and that no other word claims.

    The links are sorted and have one token each.
    """
    word, start, end, weight = links
    tokens, size = corpus.translations, len(corpus.translations)
    keys, claimed = word * size + start, np.bincount(start, weight, size)
    is_edge = np.isin(np.arange(size + 1), corpus.translation_starts)
    translated = np.count_nonzero(np.diff(corpus.translation_starts))
    for rightwards in True, False, True, False:
        inside = ~is_edge[end if rightwards else start]
        beside = np.where(inside, end if rightwards else start - 1, 0)
        row = np.minimum(np.searchsorted(keys, word * size + beside), len(keys) - 1)
        by_others = claimed[beside] - np.where(keys[row] == word * size + beside, weight[row], 0)
        pair = group(words.side.tokens[word], gloss_types(corpus, start, end))
        wider = group(pair, np.where(inside, tokens[beside], -1))
        always = total(wider, weight * np.maximum(1 - by_others, 0)) > Meanings.ALWAYS * (
            total(pair, weight) + Meanings.UNSEEN
        )
        # The commoner the neighbour, the more of its occurrences the pair must have. That rules out "the".
        particular = total(wider) > np.maximum(1, np.bincount(tokens)[tokens[beside]] ** 2 / translated)
        grows = inside & always & particular
        start, end = (start, end + grows) if rightwards else (start - grows, end)
    return Links(word, start, end, weight)


def gloss_types(corpus: EncodedCorpus, start: Ints, end: Ints) -> Ints:
    """A number for each span of the translations, shared by those with the same words."""
    places = range(int((end - start).max()))
    return group(
        *(np.where(start + k < end, corpus.translations.take(start + k, mode="clip"), -1) for k in places)
    )


def token_links(links: Links, words: Words) -> Ints:
    """Rows of (phoneme, translation token) for the likely links."""
    word, start, end, _ = links.select(links.weight >= Meanings.LINKED)
    widths = end - start
    tokens = np.repeat(start - offsets(widths)[:-1], widths) + np.arange(widths.sum())
    return np.column_stack([np.repeat(words.edges[word], widths), tokens])
