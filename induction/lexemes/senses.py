"""Choosing each family's senses, as far as people have not, and giving each token one of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.corpus import Pair
from induction.lexemes.glosses import word_glosses
from induction.lexemes.meanings import Meanings
from induction.lexemes.records import KnownLexeme
from induction.lexemes.tables import Tally, best_of
from induction.lexemes.text import UNKNOWN, Text, gloss_units
from induction.translations import clean_gloss

_WEAKEST = -3.5  # log odds, below which a meaning is not proposed
_FEWEST_TOKENS, _LEAST_SHARE = 3, 0.25  # that show a further sense and not the first
_FURTHER = -1.8  # added to a further sense's log odds, as most are the first in other words
_ALIKE = 0.8  # the probability from which a form is said to sound like its gloss
_TAUGHT = 3.0  # added to a known sense's
_NEW_EVIDENCE = 4.0  # how many times better than a rejected form another must be


class Choice(NamedTuple):
    family: int
    gloss: str
    terms: list[int]  # the best first; empty for a known gloss that no translation has
    score: float
    sounds_alike: bool
    taught: bool = False


class _Option(NamedTuple):
    choice: Choice
    tokens: int  # whose strongest link is to the term
    apart: int  # those of them whose sentence lacks the family's best term


class Senses:
    """`choices` has each family's senses together, its main one first."""

    def __init__(
        self,
        text: Text,
        of_word: Ints,
        meanings: Meanings,
        scores: Floats,
        known: Sequence[KnownLexeme],
        rejected: Sequence[Pair],
    ) -> None:
        self._text, self._of_word, self._meanings = text, of_word, meanings
        self._term_ids = {key: term for term, key in enumerate(text.keys)}
        self._refused = self._refusals(rejected)
        self._sizes = np.bincount(of_word, text.attested).tolist()
        listed = np.flatnonzero(text.owners != UNKNOWN)
        self.sources = {int(of_word[word]): known[text.owners[word]] for word in listed}
        options = self._options(scores)
        families = sorted({*options, *self.sources})
        self.choices = [choice for family in families for choice in self._choose(family, options[family])]

    def of_tokens(self) -> tuple[Ints, Floats]:
        """For each word token of the corpus its sense or -1, and the weight of its link to that sense."""
        text, size = self._text, len(self._text.forms)
        words = text.words.tokens[: text.words.starts[text.sentences]]
        sense, weight = self._linked_senses(len(words))
        # A token with no link means what its word mostly does, or else what its family does.
        votes = Tally.of(words[sense >= 0], sense[sense >= 0], weight[sense >= 0])
        usual = np.append(votes.columns, -1)[best_of(votes.rows, votes.weights, size)]
        main = np.full(size, -1)
        for number, choice in reversed([*enumerate(self.choices)]):
            main[choice.family] = number
        main = main[self._of_word]
        sense = np.where(sense >= 0, sense, np.where(usual >= 0, usual, main)[words])
        taught = np.array([*(choice.taught for choice in self.choices), False])
        astray = (text.owners != UNKNOWN) & taught[main] & (np.bincount(words, taught[sense], size) == 0)
        sense = np.where(astray[words], main[words], sense)
        return np.where(self._are_refused(words, sense), -1, sense), weight * ~astray[words]

    def _linked_senses(self, size: int) -> tuple[Ints, Floats]:
        text, (word, term, weight) = self._text, self._text.links
        rows = {
            (choice.family, term): number + 1
            for number, choice in reversed([*enumerate(self.choices)])
            for term in choice.terms
        }
        numbers = _tally(rows)
        sense = numbers.at(self._of_word[text.words.tokens[word]], text.terms.tokens[term]).astype(int) - 1
        usable = np.flatnonzero((sense >= 0) & (word < size))
        best = np.append(usable, -1)[best_of(word[usable], weight[usable], size)]
        return np.append(sense, -1)[best], np.append(weight, 0)[best]

    def _refusals(self, rejected: Sequence[Pair]) -> dict[int, dict[str, list[int]]]:
        """By family and the gloss's key, the word types that were rejected with it."""
        keys = defaultdict(set)
        for pair in rejected:
            keys[pair.form].add(self._text.reader.key(pair.gloss))
        refused: dict[int, dict[str, list[int]]] = {}
        for word, form in enumerate(self._text.forms if keys else ()):
            for key in keys.get(form, ()):
                refused.setdefault(int(self._of_word[word]), {}).setdefault(key, []).append(word)
        return refused

    def _refused_words(self, choice: Choice) -> list[int]:
        refused = self._refused.get(choice.family)
        return refused.get(self._text.reader.key(choice.gloss), []) if refused else []

    def _are_refused(self, words: Ints, senses: Ints) -> Floats:
        """What a person has since listed outranks a rejection."""
        rows = {
            (word, number): 1
            for number, choice in enumerate(self.choices)
            for word in self._refused_words(choice)
            if not choice.taught or self._text.owners[word] == UNKNOWN
        }
        return _tally(rows).at(words, senses)

    def _is_barred(self, option: _Option, citation: int) -> bool:
        """A speaker was asked about the best form, so only a far better one is worth asking again."""
        if not (refused := self._refused_words(option.choice)):
            return False
        words = np.array([citation, *refused])
        citability = self._meanings.citability.at(words, np.full(len(words), option.choice.terms[0]))
        measures = citability, self._text.attested[words]
        is_new = all(best > _NEW_EVIDENCE * max(others) for best, *others in measures)
        return option.tokens < _FEWEST_TOKENS or not is_new

    def _options(self, scores: Floats) -> defaultdict[int, list[_Option]]:
        """Each family's meanings that are not rejected, best first."""
        text, meanings, (word, term, weight) = self._text, self._meanings, self._text.links
        numbers = Tally.of(meanings.family, meanings.term, np.arange(len(scores)) + 1.0)
        meaning_of = (
            numbers.at(self._of_word[text.words.tokens[word]], text.terms.tokens[term]).astype(int) - 1
        )
        strongest = best_of(word, weight, len(text.words.tokens))[: text.words.starts[text.sentences]]
        strongest = strongest[strongest >= 0]
        strongest = strongest[meaning_of[strongest] >= 0]
        shown = meaning_of[strongest]
        main = meanings.term[best_of(meanings.family, scores, len(text.forms))[meanings.family[shown]]]
        apart = ~text.has_terms(text.sentence_of[word[strongest]], main)
        columns = (
            meanings.family,
            meanings.term,
            scores,
            meanings.sounds_alike > _ALIKE,
            meanings.citation,
            np.bincount(shown, minlength=len(scores)),
            np.bincount(shown[apart], minlength=len(scores)),
        )
        rows = zip(
            word_glosses(text, meaning_of, len(scores)), *(column.tolist() for column in columns), strict=True
        )
        options = defaultdict(list)
        for gloss, family, term, score, alike, citation, *tokens in sorted(rows, key=lambda row: -row[3]):
            option = _Option(Choice(family, gloss, [term], score, alike), *tokens)
            if not self._is_barred(option, citation):
                options[family].append(option)
        return options

    def _choose(self, family: int, options: list[_Option]) -> list[Choice]:
        source = self.sources.get(family)
        chosen = self._taught(family, source, options) if source else []
        if not chosen and options and (source or options[0].choice.score > _WEAKEST):
            chosen = [options[0].choice]
        further = self._further(family, options) if chosen else ()
        new = (choice for choice in further if not any(self._overlap(choice, other) for other in chosen))
        return [*chosen, *islice(new, 1)]

    def _taught(self, family: int, source: KnownLexeme, options: list[_Option]) -> list[Choice]:
        """A sense for each typed gloss. If the translations use none of them, the first is their own word."""
        choices, by_term = [], {option.choice.terms[0]: option for option in options}
        for gloss in {
            clean_gloss(gloss) or gloss: gloss for gloss in source.glosses if gloss.strip()
        }.values():
            terms = [self._term_ids[unit.term] for unit in gloss_units(gloss, self._text.reader)]
            found = [option for term, option in by_term.items() if term in terms and option.tokens]
            best = found[0].choice if found else Choice(family, gloss, [], -np.inf, False)
            choices.append(best._replace(gloss=gloss, terms=[*best.terms, *terms], taught=True))
        choices.sort(key=lambda choice: -choice.score)
        if choices and options and choices[0].score == -np.inf:
            best = options[0].choice
            choices[0] = choices[0]._replace(terms=[*best.terms, *choices[0].terms], score=best.score)
        return [choice._replace(score=max(choice.score, 0) + _TAUGHT) for choice in choices]

    def _further(self, family: int, options: list[_Option]) -> Iterator[Choice]:
        fewest = max(_FEWEST_TOKENS, _LEAST_SHARE * self._sizes[family])
        for rank, (choice, tokens, apart) in enumerate(options):
            if (apart if rank else tokens) >= fewest and not self._text.function_words[choice.terms[0]]:
                yield choice._replace(score=choice.score + _FURTHER)

    def _overlap(self, choice: Choice, other: Choice) -> bool:
        """Whether they have a word in common, or one like “gold” and “golden”."""
        onsets = [{word[:4] for word in self._text.reader.key(one.gloss).split()} for one in (choice, other)]
        return choice.terms[0] in other.terms or not onsets[0].isdisjoint(onsets[1])


def _tally(cells: dict[tuple[int, int], int]) -> Tally:
    rows, columns = np.array([*cells], int).reshape(-1, 2).T
    return Tally.of(rows, columns, np.array([*cells.values()], float))
