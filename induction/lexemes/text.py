"""A run's words beside their translations' terms, with what people have taught as sentences of one word."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np
import regex

from induction.alignment.agreement import agree
from induction.alignment.grid import Side
from induction.arrays import Flags, Floats, Ints
from induction.control import Control
from induction.corpus import Pair
from induction.jit import kernel
from induction.lexemes.records import KnownLexeme
from induction.lexemes.tables import Tally, edges, ranges
from induction.lexemes.terms import TermReader, Unit
from induction.pipeline import Outcome

UNKNOWN = -1
Word = tuple[str, int]  # a form, and the number of its known lexeme or UNKNOWN
_REMARK = regex.compile(r"\([^()]*\)|\[[^][]*\]")


@dataclass(frozen=True)
class Text:
    """A word type is a form, or one known homonym of it. The corpus's sentences come first."""

    words: Side
    terms: Side
    links: Tally  # by word token and term token
    sentences: int  # of the corpus
    segmented: float  # the share of them whose words were given
    forms: list[str]  # [word type]
    owners: Ints  # [word type], the known lexeme that lists it, or UNKNOWN
    units: list[Unit]
    wordings: Ints  # [term token], its unit
    keys: list[str]  # [term]
    function_words: Flags  # [term]
    reader: TermReader

    @cached_property
    def word_counts(self) -> Ints:
        return np.bincount(self.words.tokens)

    @cached_property
    def attested(self) -> Ints:
        """Each word type's tokens in the corpus itself."""
        return np.bincount(self.words.tokens[: self.words.starts[self.sentences]], minlength=len(self.forms))

    @cached_property
    def term_counts(self) -> Ints:
        return np.bincount(self.terms.tokens)

    @cached_property
    def term_numbers(self) -> dict[str, int]:
        return {key: term for term, key in enumerate(self.keys)}

    @cached_property
    def sentence_of(self) -> Ints:
        """For each word token."""
        return np.repeat(np.arange(len(self.words.starts) - 1), np.diff(self.words.starts))

    @cached_property
    def linked(self) -> Tally:
        """By word type and term."""
        word, term, weight = self.links
        return Tally.of(self.words.tokens[word], self.terms.tokens[term], weight)

    def realigned(self, groups: Ints, share: float) -> "Text":
        """With `share` of the links' weight from an alignment in which each group of word types is one."""
        side = self.words._replace(tokens=groups[self.words.tokens].astype(np.int32))
        pairs, weights = agree(side, self.terms, Control())
        word, term, weight = self.links
        weights = np.append(weight * (1 - share), weights * share)
        return replace(
            self, links=Tally.of(np.append(word, pairs[:, 0]), np.append(term, pairs[:, 1]), weights)
        )

    def has_terms(self, sentences: Ints, terms: Ints) -> Flags:
        rows = np.repeat(np.arange(len(self.terms.starts) - 1), np.diff(self.terms.starts))
        return Tally.of(rows, self.terms.tokens, np.ones(len(rows))).at(sentences, terms) > 0

    def together(self, groups: Ints, asked: Ints, terms: Ints) -> Floats:
        """For each asked group of word types, how many of its tokens have that term in their sentence."""
        size, tokens = int(groups.max()) + 1, groups[self.words.tokens]
        order, found = np.argsort(asked, kind="stable"), np.empty(len(asked))
        places = self.sentence_of[np.argsort(tokens, kind="stable")], edges(tokens, size)
        questions = order, edges(asked, size), terms.astype(np.int64)
        _count_together(places, questions, self.terms, np.zeros((2, len(self.keys)), np.int64), found)
        return found


@kernel
def _count_together(
    places: tuple[Ints, Ints], questions: tuple[Ints, Ints, Ints], side: Side, room: Ints, found: Floats
) -> None:
    (sentences, firsts), (order, first_questions, terms) = places, questions
    counts, latest = room[0], room[1]  # by term; `latest` is one past the last token that saw it
    for group in range(len(firsts) - 1):
        for token in range(firsts[group], firsts[group + 1]):
            for place in range(side.starts[sentences[token]], side.starts[sentences[token] + 1]):
                term = side.tokens[place]
                if latest[term] <= firsts[group]:
                    counts[term] = 0
                counts[term] += latest[term] <= token
                latest[term] = token + 1
        for at in range(first_questions[group], first_questions[group + 1]):
            term = terms[order[at]]
            found[order[at]] = counts[term] if latest[term] > firsts[group] else 0


def read_text(
    outcome: Outcome,
    translations: Sequence[str],
    language: str,
    known: Sequence[KnownLexeme] = (),
    rejected: Sequence[Pair] = (),
) -> Text:
    reader = TermReader(translations, language)
    read = [*map(reader.read, translations)]
    rows, lessons = _with_lessons(outcome.words_as_read, read, reader, known, rejected)
    rows += [[word] for word, _ in lessons]
    read += [gloss for _, gloss in lessons]
    words, wordings = Side.of(rows), Side.of(read)
    forms, owners = zip(*dict.fromkeys(chain.from_iterable(rows)), strict=True)
    units = [*dict.fromkeys(chain.from_iterable(read))]
    term_of = Side.of([[unit.term for unit in units]]).tokens
    terms = wordings._replace(tokens=term_of[wordings.tokens])
    widths = np.array([unit.width for unit in units], int)[wordings.tokens]
    return Text(
        words,
        terms,
        _links(outcome, words, terms, widths),
        len(translations),
        float(outcome.corpus.segmented.mean()),
        list(forms),
        np.array(owners),
        units,
        wordings.tokens,
        [*dict.fromkeys(unit.term for unit in units)],
        np.bincount(term_of, [*map(reader.is_function_word, units)]) > 0,
        reader,
    )


def gloss_units(gloss: str, reader: TermReader) -> list[Unit]:
    """The words that carry a typed gloss's meaning: “eat” of “to eat (of animals)”."""
    units = reader.read(_REMARK.sub(" ", gloss))
    return [unit for unit in units if not reader.is_function_word(unit)] or units


def _with_lessons(
    sentences: list[list[str]],
    translations: list[list[Unit]],
    reader: TermReader,
    known: Sequence[KnownLexeme],
    rejected: Sequence[Pair],
) -> tuple[list[list[Word]], list[tuple[Word, list[Unit]]]]:
    """The sentences' words, and each taught word with its gloss.

    A rejected pair is taught too, so that it gathers the inflections which are not to be asked about.
    """
    meanings = [[unit for gloss in item.glosses for unit in gloss_units(gloss, reader)] for item in known]
    owners: defaultdict[str, list[int]] = defaultdict(list)
    for number, item in enumerate(known):
        for form in dict.fromkeys(filter(str.strip, item.forms)):
            owners[form].append(number)
    usual = {form: (form, owners.get(form, [UNKNOWN])[0]) for form in set(chain.from_iterable(sentences))}
    rows = [[*map(usual.__getitem__, words)] for words in sentences]
    homonyms = {form: numbers for form, numbers in owners.items() if len(numbers) > 1}
    _tell_apart(rows, translations, homonyms, [{unit.term for unit in units} for units in meanings])
    lessons = [((form, number), meanings[number]) for form, numbers in owners.items() for number in numbers]
    wrong = [pair for pair in rejected if pair.form and pair.form not in owners]
    return rows, lessons + [((pair.form, UNKNOWN), gloss_units(pair.gloss, reader)) for pair in wrong]


def _tell_apart(
    rows: list[list[Word]],
    translations: list[list[Unit]],
    homonyms: dict[str, list[int]],
    terms: list[set[str]],
) -> None:
    """Give each token the homonym whose gloss its translation has, or else the one most often so given."""
    tokens = [
        (row, at, form, [owner for owner in homonyms[form] if any(u.term in terms[owner] for u in units)])
        for row, units in (zip(rows, translations, strict=True) if homonyms else ())
        for at, (form, _) in enumerate(row)
        if form in homonyms
    ]
    seen = Counter(owner for *_, owners in tokens for owner in owners)
    for row, at, form, owners in tokens:
        row[at] = form, max(owners or homonyms[form], key=seen.__getitem__)


def _links(outcome: Outcome, words: Side, terms: Side, widths: Ints) -> Tally:
    """The run's links, and those of the lessons. A word's links weigh 1 together."""
    sentence, word, position = outcome.analysis.links.reshape(-1, 3).T
    begins = np.append(0, np.cumsum(widths))
    place = begins[terms.starts[sentence]] + position
    first = np.searchsorted(begins[1:], place, side="right")
    # Units of no width are the later characters of an unspaced run, and share its link.
    last = (
        np.searchsorted(begins[1:], begins[1:].take(first, mode="clip"), side="right")
        if len(widths)
        else first
    )
    lessons = np.arange(len(outcome.corpus), len(words.starts) - 1)
    sources = np.append(words.starts[sentence] + word, words.starts[lessons])
    first = np.append(first, terms.starts[lessons])
    last = np.append(np.minimum(last, terms.starts[sentence + 1]), terms.starts[lessons + 1])
    link, term = ranges(first, np.maximum(last - first, 0))
    word, term, weight = Tally.of(sources[link], term, np.ones(len(term)))
    return Tally(word, term, weight / np.bincount(word, weight)[word])
