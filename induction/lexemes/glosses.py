"""The wording of a meaning: its lemma, with any neighbours that always come with it, as in “old woman”."""

import numpy as np

from induction.arrays import Ints
from induction.lexemes.tables import Tally
from induction.lexemes.terms import UNSPACED
from induction.lexemes.text import Text

_ALWAYS = 0.6  # the share of a meaning's links that must have the same unclaimed neighbour
_PLAIN = 2  # the extra weight of an uninflected word
_REACH = 2  # words to either side
_LONGEST = 3  # words


def word_glosses(text: Text, meaning_of: Ints, size: int) -> list[str]:
    """`meaning_of` says which of `size` meanings each of the text's links stands for, or is -1."""
    links = text.links.select(meaning_of >= 0)
    meaning, units = meaning_of[meaning_of >= 0], text.wordings[links.columns]
    plain = np.array([unit.written == unit.lemma for unit in text.units])
    heads = Tally.of(meaning, units, links.weights * (1 + _PLAIN * plain[units])).best_columns(size)
    # One token cannot show what always happens.
    repeated = np.bincount(meaning, links.weights)[meaning] > 1
    links, meaning = links.select(repeated), meaning[repeated]
    columns = [
        _neighbours(text, links, meaning, size, step) if step else heads
        for step in range(-_REACH, _REACH + 1)
    ]
    return [_phrase(text, row) for row in np.column_stack(columns).tolist()]


def _neighbours(text: Text, links: Tally, meaning: Ints, size: int, step: int) -> Ints:
    """For each meaning, the unit that is nearly always `step` places on and no other word's, or -1."""
    total, sentence = np.bincount(meaning, links.weights, size), text.sentence_of[links.rows]
    place, starts = links.columns + step, text.terms.starts
    rows = (starts[sentence] <= place) & (place < starts[sentence + 1])
    meaning, place, word, weight = meaning[rows], place[rows], links.rows[rows], links.weights[rows]
    claimed = np.bincount(text.links.columns, text.links.weights, starts[-1])[place]
    weight = weight * np.maximum(1 - claimed + text.links.at(word, place), 0)
    meanings, terms, free = Tally.of(meaning, text.terms.tokens[place], weight)
    # The commoner the neighbour, the more of its occurrences the meaning must have.
    particular = free > text.term_counts[terms] ** 2 / (2 * text.sentences)
    always = (free > _ALWAYS * (total[meanings] + 0.7)) & (particular | text.function_words[terms])
    chosen = np.full(size, -1)
    chosen[meanings[always]] = terms[always]
    rows = chosen[meaning] == text.terms.tokens[place]
    return Tally.of(meaning[rows], text.wordings[place[rows]], weight[rows]).best_columns(size)


def _phrase(text: Text, row: list[int]) -> str:
    head = text.units[row[_REACH]]
    if (row[_REACH - 1] < 0 and row[_REACH + 1] < 0) or text.reader.is_function_word(head):
        return head.lemma
    sides: list[list[str]] = []
    for side in row[_REACH - 1 :: -1], row[_REACH + 1 :]:
        units = [text.units[unit] for unit in side[: [*side, -1].index(-1)]]
        while units and text.reader.is_function_word(units[-1]):
            units.pop()
        sides.append([unit.written for unit in units])
    # As written, since a phrase's words agree with each other and their lemmas do not.
    words = [*reversed(sides[0]), head.written, *sides[1]]
    fits = len(words) > 1 and (len(words) <= _LONGEST or UNSPACED.match(head.lemma))
    return text.reader.phrase(words) if fits else head.lemma
