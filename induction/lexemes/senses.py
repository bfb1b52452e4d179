"""Choosing each family's senses, as far as people have not."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.lexemes.glosses import word_glosses
from induction.lexemes.meanings import Meanings
from induction.lexemes.records import KnownLexeme
from induction.lexemes.refusals import Refusals
from induction.lexemes.tables import Tally, best_of, summed
from induction.lexemes.text import Text, gloss_units
from induction.translations import clean_gloss

_WEAKEST = -3.5  # log odds, below which a meaning is not proposed
_FEWEST_TOKENS, _LEAST_SHARE = 3, 0.25  # that show a further sense and not the first
_FURTHER = -1.8  # added to a further sense's log odds, as most are the first in other words
_ALIKE = 0.8  # the probability from which a form is said to sound like its gloss
_TAUGHT = 3.0  # added to a known sense's


class Choice(NamedTuple):
    family: int
    gloss: str
    terms: list[int]  # the best first
    score: float
    sounds_alike: bool
    taught: bool = False


class _Option(NamedTuple):
    choice: Choice
    tokens: int  # whose strongest link is to the term
    apart: int  # those of them whose sentence lacks the family's best term


def choose_senses(
    text: Text,
    of_word: Ints,
    meanings: Meanings,
    scores: Floats,
    sources: Mapping[int, KnownLexeme],
    refusals: Refusals,
) -> list[Choice]:
    """Each family's senses together, its main one first. `sources` has the known lexemes by family."""
    options, sizes = (
        _options(text, of_word, meanings, scores, refusals),
        summed(of_word, text.attested).tolist(),
    )
    choices = []
    for family in sorted({*options, *sources}):
        offered, source = options[family], sources.get(family)
        chosen = _taught(text, family, source, offered) if source else []
        if not chosen and offered and (source or offered[0].choice.score > _WEAKEST):
            chosen = [offered[0].choice]
        if chosen:
            choices += [*chosen, *islice(_further(text, chosen, offered, sizes[family]), 1)]
    return choices


def _options(
    text: Text, of_word: Ints, meanings: Meanings, scores: Floats, refusals: Refusals
) -> defaultdict[int, list[_Option]]:
    """Each family's meanings that are not rejected, best first."""
    word, term, _ = text.links
    numbers = Tally.of(meanings.family, meanings.term, np.arange(len(scores)) + 1.0)
    meaning_of = numbers.at(of_word[text.words.tokens[word]], text.terms.tokens[term]).astype(int) - 1
    counts, sound_alike = _tokens(text, meanings, scores, meaning_of), meanings.sounds_alike > _ALIKE
    columns = scores, meanings.family, meanings.term, sound_alike, meanings.citation, *counts
    rows = zip(
        *(column.tolist() for column in columns), word_glosses(text, meaning_of, len(scores)), strict=True
    )
    options = defaultdict(list)
    for score, family, kind, alike, citation, tokens, apart, gloss in sorted(rows, key=lambda row: -row[0]):
        if not refusals.bar(family, gloss, kind, citation):
            options[family].append(_Option(Choice(family, gloss, [kind], score, alike), tokens, apart))
    return options


def _tokens(text: Text, meanings: Meanings, scores: Floats, meaning_of: Ints) -> tuple[Ints, Ints]:
    """For each meaning, the two counts of `_Option`."""
    word, _, weight = text.links
    strongest = best_of(word, weight, len(text.words.tokens))[: text.words.starts[text.sentences]]
    strongest = strongest[strongest >= 0]
    strongest = strongest[meaning_of[strongest] >= 0]
    shown = meaning_of[strongest]
    main = meanings.term[best_of(meanings.family, scores, len(text.forms))[meanings.family[shown]]]
    apart = ~text.has_terms(text.sentence_of[word[strongest]], main)
    return np.bincount(shown, minlength=len(scores)), np.bincount(shown[apart], minlength=len(scores))


def _taught(text: Text, family: int, source: KnownLexeme, options: list[_Option]) -> list[Choice]:
    """A sense for each typed gloss. If the translations use none, the first stands for their own word."""
    glosses = {clean_gloss(gloss) or gloss: gloss for gloss in source.glosses if gloss.strip()}
    choices = []
    for gloss in glosses.values():
        terms = [text.term_numbers[unit.term] for unit in gloss_units(gloss, text.reader)]
        found = (choice for choice, tokens, _ in options if tokens and choice.terms[0] in terms)
        best = next(found, Choice(family, gloss, [], -np.inf, False))
        choices.append(best._replace(gloss=gloss, terms=[*best.terms, *terms], taught=True))
    choices.sort(key=lambda choice: -choice.score)
    if choices and options and choices[0].score == -np.inf:
        best = options[0].choice
        choices[0] = choices[0]._replace(terms=[*best.terms, *choices[0].terms], score=best.score)
    return [choice._replace(score=max(choice.score, 0) + _TAUGHT) for choice in choices]


def _further(text: Text, chosen: list[Choice], options: list[_Option], size: float) -> Iterator[Choice]:
    """Meanings that many of the family's `size` tokens have, and that repeat none of `chosen`."""

    def onsets(choice: Choice) -> set[str]:
        """Which “gold” and “golden” share."""
        return {word[:4] for word in text.reader.key(choice.gloss).split()}

    for rank, (choice, tokens, apart) in enumerate(options):
        term = choice.terms[0]
        if (apart if rank else tokens) < max(_FEWEST_TOKENS, _LEAST_SHARE * size) or text.function_words[
            term
        ]:
            continue
        if not any(term in other.terms or onsets(choice) & onsets(other) for other in chosen):
            yield choice._replace(score=choice.score + _FURTHER)
