"""Which of its family's senses each word of the corpus has."""

from collections.abc import Sequence

import numpy as np

from induction.arrays import Floats, Ints
from induction.lexemes.refusals import Refusals
from induction.lexemes.senses import Choice
from induction.lexemes.tables import Tally, best_of
from induction.lexemes.text import UNKNOWN, Text


def token_senses(
    text: Text, of_word: Ints, choices: Sequence[Choice], refusals: Refusals
) -> tuple[Ints, Floats]:
    """For each word token its place in `choices` or -1, and the weight of its link to that sense."""
    words, size = text.words.tokens[: text.words.starts[text.sentences]], len(text.forms)
    sense, weight = _linked(text, of_word, choices, len(words))
    main = np.full(size, -1)
    for number, choice in reversed([*enumerate(choices)]):
        main[choice.family] = number
    main = main[of_word]
    # A token with no link means what its word mostly does, or else what its family does.
    usual = Tally.of(words[sense >= 0], sense[sense >= 0], weight[sense >= 0]).best_columns(size)
    sense = np.where(sense >= 0, sense, np.where(usual >= 0, usual, main)[words])
    # A listed form stays under its listed gloss, and that outranks an earlier rejection.
    taught, listed = np.array([*(choice.taught for choice in choices), False]), text.owners != UNKNOWN
    astray = (listed & taught[main] & (np.bincount(words, taught[sense], size) == 0))[words]
    sense = np.where(astray, main[words], sense)
    refused = {
        (word, number): 1
        for number, choice in enumerate(choices)
        for word in refusals.words(choice.family, choice.gloss)
        if not (choice.taught and listed[word])
    }
    return np.where(_tally(refused).at(words, sense), -1, sense), weight * ~astray


def _linked(text: Text, of_word: Ints, choices: Sequence[Choice], size: int) -> tuple[Ints, Floats]:
    """The sense of each of the first `size` tokens' strongest links to any, and that link's weight."""
    word, term, weight = text.links
    numbers = {
        (choice.family, term): number + 1
        for number, choice in reversed([*enumerate(choices)])
        for term in choice.terms
    }
    sense = _tally(numbers).at(of_word[text.words.tokens[word]], text.terms.tokens[term]).astype(int) - 1
    usable = np.flatnonzero((sense >= 0) & (word < size))
    best = np.append(usable, -1)[best_of(word[usable], weight[usable], size)]
    return np.append(sense, -1)[best], np.append(weight, 0)[best]


def _tally(cells: dict[tuple[int, int], int]) -> Tally:
    rows, columns = np.array([*cells], int).reshape(-1, 2).T
    return Tally.of(rows, columns, np.array([*cells.values()], float))
