"""Every stretch of every word type, tone and length aside, and where one stretch nearly occurs in a word."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from induction.alignment.grid import Side
from induction.arrays import Flags, Floats, Ints
from induction.corpus import spell
from induction.jit import kernel
from induction.kernels.substrings import index_substrings
from induction.phonemes import VOWELS, phoneme_pattern, without_tone

LONGEST = 32  # the phonemes of a word that are read
EDIT = 10  # the cost of changing, adding or dropping a consonant
_DIACRITIC, _VOWEL, _VOWEL_FOR_CONSONANT = 4, 6, 14
_SMOOTHING = 10


class Spans(NamedTuple):
    """A word's spans are in order of their starts, and then of their ends."""

    sounds: Side  # a row for each word type
    lengths: Ints  # [word type]
    firsts: Ints  # [word type + 1], its first span
    word: Ints  # [span]
    start: Ints  # [span], within its word
    size: Ints  # [span]
    string: Ints  # [span], shared by spans with the same sounds
    surprisal: Floats  # [span], under a bigram of sounds

    @property
    def strings(self) -> int:
        return int(self.string.max()) + 1

    def at(self, word: Ints, start: Ints, end: Ints) -> Ints:
        """Span numbers. None may be empty."""
        return self.firsts[word] + start * self.lengths[word] - start * (start - 1) // 2 + end - start - 1

    def before(self, word: Ints, start: Ints) -> Ints:
        """One more than the string before each place, or 0 at the word's edge."""
        return np.where(start > 0, self.string[self.firsts[word] + start - 1] + 1, 0)

    def after(self, word: Ints, end: Ints) -> Ints:
        length = self.lengths[word]
        return np.where(end < length, self.string[self.at(word, np.minimum(end, length - 1), length)] + 1, 0)


class Matches(NamedTuple):
    cost: Ints  # of the cheapest edit of the pattern into some stretch of the word
    start: Ints  # of that stretch
    end: Ints
    shared: Ints  # the size of the longest stretch that the two have in common
    in_pattern: Ints  # where that starts
    in_word: Ints


class Forms:
    def __init__(self, forms: Sequence[str], symbols: Sequence[str]) -> None:
        # Known forms come as text, so every form is divided from its text, and all alike.
        self.phonemes = [*map(phoneme_pattern(symbols).findall, forms)]
        plain = cache(_plain)
        rows = [[*map(plain, phonemes[:LONGEST])] for phonemes in self.phonemes]
        self.spans = _spans(Side.of(rows))
        sounds = dict.fromkeys(chain.from_iterable(rows))
        letters = np.array([unicodedata.normalize("NFD", without_tone(sound))[:1] for sound in sounds])
        self.vowels = np.array([letter in VOWELS for letter in letters])
        self._changes, self._gaps = _costs(letters, self.vowels)

    def spelt(self, span: int) -> tuple[str, str, str]:
        """What comes before the span in its word, the span itself, and what follows."""
        phonemes, start = self.phonemes[self.spans.word[span]], self.spans.start[span]
        end = start + self.spans.size[span]
        return spell(phonemes[:start]), spell(phonemes[start:end]), spell(phonemes[end:])

    def match(self, patterns: Ints, words: Ints) -> Matches:
        """How each span occurs in each word."""
        spans, (sounds, starts) = self.spans, self.spans.sounds
        first = starts[spans.word[patterns]] + spans.start[patterns]
        stretches = np.column_stack([first, spans.size[patterns], starts[words], spans.lengths[words]])
        found = np.zeros((len(words), len(Matches._fields)), np.int64)
        room = np.zeros((3, LONGEST + 1, LONGEST + 1), np.int64)
        _match(sounds, stretches, self._changes, self._gaps, room, found)
        return Matches(*found.T)


def _plain(phoneme: str) -> str:
    return without_tone(phoneme).rstrip(":ː") or phoneme


def _spans(sounds: Side) -> Spans:
    tokens, starts = sounds
    index = index_substrings(tokens, starts, LONGEST, min_count=1)
    firsts, lengths, size = index.first[starts], np.diff(starts), index.length[index.ids]
    place = np.repeat(np.arange(len(tokens), dtype=np.int32), np.diff(index.first))
    word = np.repeat(np.arange(len(lengths), dtype=np.int32), np.diff(firsts))
    unigram, previous = sounds.unigram(), np.roll(tokens, 1).astype(np.int64)
    previous[starts[:-1]] = sounds.size
    _, bigram, seen = np.unique(previous * sounds.size + tokens, return_inverse=True, return_counts=True)
    steps = (seen[bigram] + _SMOOTHING * unigram[tokens]) / (np.bincount(previous)[previous] + _SMOOTHING)
    running = np.cumsum(np.log(steps))
    surprisal = (running - np.log(unigram[tokens]))[place] - running[place + size - 1]
    return Spans(
        sounds, lengths, firsts, word, (place - starts[word]).astype(np.int32), size, index.ids, surprisal
    )


def _costs(letters: NDArray[np.str_], vowel: Flags) -> tuple[Ints, Ints]:
    """Of changing each sound into each other, and of adding or dropping it. Vowels alternate most."""
    changes = np.select(
        [letters[:, None] == letters, vowel[:, None] & vowel, vowel[:, None] != vowel],
        [_DIACRITIC, _VOWEL, _VOWEL_FOR_CONSONANT],
        EDIT,
    ).astype(np.int8)
    np.fill_diagonal(changes, 0)
    return changes, np.where(vowel, _VOWEL, EDIT)


@kernel
def _match(sounds: Ints, stretches: Ints, changes: Ints, gaps: Ints, room: Ints, found: Ints) -> None:
    """Sellers's (1980) approximate search, and the longest common substring, as the columns of `Matches`."""
    costs, origins, runs = room[0], room[1], room[2]
    for j in range(LONGEST + 1):
        origins[0, j] = j
    for row in range(len(stretches)):
        pattern, size, word, length = (
            stretches[row, 0],
            stretches[row, 1],
            stretches[row, 2],
            stretches[row, 3],
        )
        shared = in_pattern = in_word = 0
        for i in range(1, size + 1):
            wanted = sounds[pattern + i - 1]
            costs[i, 0] = costs[i - 1, 0] + gaps[wanted]
            for j in range(1, length + 1):
                sound = sounds[word + j - 1]
                runs[i, j] = runs[i - 1, j - 1] + 1 if sound == wanted else 0
                if runs[i, j] > shared:
                    shared, in_pattern, in_word = runs[i, j], i - runs[i, j], j - runs[i, j]
                cost, origin = costs[i - 1, j - 1] + changes[wanted, sound], origins[i - 1, j - 1]
                if costs[i - 1, j] + gaps[wanted] < cost:
                    cost, origin = costs[i - 1, j] + gaps[wanted], origins[i - 1, j]
                if costs[i, j - 1] + gaps[sound] < cost:
                    cost, origin = costs[i, j - 1] + gaps[sound], origins[i, j - 1]
                costs[i, j], origins[i, j] = cost, origin
        end = 1
        for j in range(2, length + 1):
            if costs[size, j] < costs[size, end]:
                end = j
        for column, value in enumerate(
            (costs[size, end], origins[size, end], end, shared, in_pattern, in_word)
        ):
            found[row, column] = value
