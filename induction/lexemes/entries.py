"""From senses and their tokens to dictionary entries."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from math import exp
from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Floats, Ints
from induction.calibration import SUREST
from induction.lexemes.records import KnownLexeme, Lexeme, Sense
from induction.lexemes.senses import Choice
from induction.lexemes.tables import Tally, edges
from induction.lexemes.text import Text
from induction.occurrences import CLEAREST_LENGTH, MOST
from induction.translations import clean_gloss

_SHARED_FORMS = 0.25  # of their tokens; two senses that share less are homonyms
_SHORTEST_LOAN = 5  # letters; shorter glosses often sound like their forms by chance
_LINKED = 0.25  # the weight from which a link shows the sense


class Senses(NamedTuple):
    choices: list[Choice]
    sources: dict[int, KnownLexeme]  # by family
    of_token: Ints  # a place in `choices`, or -1
    weights: Floats  # of each token's link to its sense


class _Draft(NamedTuple):
    number: int
    choice: Choice
    counts: dict[str, int]  # commonest first
    citation: int  # a word type


def write_entries(
    text: Text, senses: Senses, citability: Tally, stem_of: Callable[[int], str]
) -> tuple[list[Lexeme], list[list[str]]]:
    """The lexemes, best first, and the gloss of each word of each sentence."""
    sense_of, weights = senses.of_token, senses.weights
    glosses, lexemes, asked = [""] * (len(senses.choices) + 1), [], {}
    for family, group in groupby(_drafts(text, senses, citability), lambda draft: draft.choice.family):
        for place, drafts in enumerate(_homonyms(list(group))):
            source = None if place else senses.sources.get(family)
            lexeme = _lexeme(text, drafts, stem_of, source)
            lexemes.append(lexeme)
            for draft, sense in zip(drafts, lexeme.senses, strict=True):
                glosses[draft.number], asked[draft.number] = sense.gloss, sense
    _add_sentences(text, asked, sense_of, weights)
    tokens = np.array(glosses, dtype=object)[sense_of].tolist()
    lexemes.sort(key=lambda lexeme: -lexeme.senses[0].score)
    sentences = pairwise(text.words.starts[: text.sentences + 1].tolist())
    return lexemes, [tokens[first:last] for first, last in sentences]


def _drafts(text: Text, senses: Senses, citability: Tally) -> Iterator[_Draft]:
    """The senses that have tokens, in order."""
    sense_of = senses.of_token
    tokens = np.flatnonzero(sense_of >= 0)
    sense, word, count = Tally.of(sense_of[tokens], text.words.tokens[tokens], np.ones(len(tokens)))
    terms = np.array([[*choice.terms, -1][0] for choice in senses.choices], int)
    columns = sense, word, count.astype(int), citability.at(word, terms[sense])
    order, taken = np.lexsort((-count, sense)), defaultdict[str, set[str]](set)
    rows = zip(*(column[order].tolist() for column in columns), strict=True)
    for number, group in groupby(rows, lambda row: row[0]):
        choice = senses.choices[number]
        # Known homonyms may have a gloss in common, and a pair belongs to one sense only.
        others = taken[clean_gloss(choice.gloss)]
        if members := [row for row in group if text.forms[row[1]] not in others]:
            counts = {text.forms[kind]: tokens for _, kind, tokens, _ in members}
            others.update(counts)
            yield _Draft(number, choice, counts, max(members, key=lambda row: row[3])[1])


def _homonyms(drafts: list[_Draft]) -> list[list[_Draft]]:
    """A further sense that has other forms than the first is a lexeme of its own."""
    main, *further = drafts

    def is_apart(draft: _Draft) -> bool:
        shares = [(one.counts, sum(one.counts.values())) for one in (main, draft)]
        shared = sum(min(counts.get(form, 0) / size for counts, size in shares) for form in draft.counts)
        return not draft.choice.taught and shared < _SHARED_FORMS

    together = [main, *(draft for draft in further if not is_apart(draft))]
    return [
        sorted(together, key=lambda draft: -draft.choice.score),
        *([draft] for draft in filter(is_apart, further)),
    ]


def _lexeme(
    text: Text, drafts: list[_Draft], stem_of: Callable[[int], str], source: KnownLexeme | None
) -> Lexeme:
    main = drafts[0].choice
    listed = (
        form for form in (source.forms if source else ()) if any(form in draft.counts for draft in drafts)
    )
    form = next(listed, text.forms[drafts[0].citation])
    senses = [
        Sense(
            draft.choice.gloss,
            form if form in draft.counts else text.forms[draft.citation],
            draft.counts,
            draft.choice.score,
            min(1 / (1 + exp(-draft.choice.score)), SUREST),
            [],
        )
        for draft in drafts
    ]
    kind = "loan" if main.sounds_alike and len(main.gloss) >= _SHORTEST_LOAN else ""
    if len(senses) == 1 and text.reader.is_name(main.gloss, main.sounds_alike):
        kind = "name"
        if main.gloss.islower() and not main.taught:
            senses = [senses[0]._replace(gloss=_capitalised(main.gloss))]
    stem = source.stem if source and source.stem else stem_of(drafts[0].citation)
    return Lexeme(form, stem, senses, kind, source is not None, source)


def _capitalised(gloss: str) -> str:
    """Unless a letter has no capital that lowers to it again, as Turkish “ı”."""
    return gloss.title() if gloss.title().lower() == gloss else gloss


def _add_sentences(text: Text, senses: dict[int, Sense], sense_of: Ints, weights: Floats) -> None:
    """First those where the gloss is linked, then new ones, then with the form to ask, then short ones."""
    tokens, size = np.flatnonzero(sense_of >= 0), max(senses, default=-1) + 1
    tokens = tokens[sense_of[tokens] < size]
    sense, sentence = sense_of[tokens], text.sentence_of[tokens]
    asked = np.array(
        [senses[number].form if number in senses else "" for number in range(size)], dtype=object
    )
    keys = (
        abs(np.diff(text.words.starts) - CLEAREST_LENGTH)[sentence],
        asked[sense] != np.array(text.forms, dtype=object)[text.words.tokens[tokens]],
        _repeats(text)[sentence],
        weights[tokens] < _LINKED,
        sense,
    )
    ordered, firsts = sentence[np.lexsort(keys)].tolist(), edges(sense, size).tolist()
    for number, item in senses.items():
        item.sentences.extend([*dict.fromkeys(ordered[firsts[number] : firsts[number + 1]])][:MOST])


def _repeats(text: Text) -> Flags:
    """Whether an earlier sentence has the same words."""
    tokens, starts = text.words
    firsts: dict[bytes, int] = {}
    spans = enumerate(pairwise(starts[: text.sentences + 1].tolist()))
    return np.array(
        [firsts.setdefault(tokens[start:end].tobytes(), number) != number for number, (start, end) in spans]
    )
