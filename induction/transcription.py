"""From a transcription's text to its phonemes and known cuts, and back to places in the text."""

import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, chain, pairwise

from induction.corpus import Sentence
from induction.errors import InductionError
from induction.phonemes import phoneme_pattern, without_tone
from induction.reading import Reading
from induction.spacing import count_letters, has_bare_space, is_phoneme_spaced
from induction.translations import translation_words

LONGEST_MULTIGRAPH = 4


@dataclass(frozen=True)
class Inventory:
    """The linguist's decisions about symbols. The text itself is never changed."""

    multigraphs: Sequence[str] = ()
    merges: Mapping[str, str] = field(default_factory=dict)  # symbol -> the one to read instead
    ignore_tone: bool = False


class Transcriber:
    """Reads NFC text. A *unit* is a phoneme as typed, before the inventory joins or replaces it."""

    def __init__(self, reading: Reading, inventory: Inventory | None = None) -> None:
        self.reading = reading
        self.inventory = inventory or Inventory()
        self._multigraphs = frozenset(self.inventory.multigraphs)
        self._plain = not (self._multigraphs or self.inventory.merges or self.inventory.ignore_tone)
        self._pattern = phoneme_pattern(reading.symbols)
        self._punctuation = reading.punctuation
        self._blanks = dict.fromkeys(map(ord, self._punctuation), " ")
        self._symbols = frozenset(reading.symbols)
        # A corpus repeats a few tokens millions of times.
        self._size: Callable[[str], int] = cache(self._token_size)
        self._divide: Callable[[str], list[str]] = cache(self._divide_word)
        self._rename: Callable[[str], str] = cache(self._phoneme)

    def phonemes(self, text: str) -> list[str]:
        units, _ = self._units(text)
        return units if self._plain else [phoneme for _, phoneme in self._apply_inventory(units)]

    def word(self, form: str) -> tuple[str, ...]:
        """The phonemes of a form from a word list or an entry, where spaces mean nothing."""
        form = unicodedata.normalize("NFC", "".join(form.split()))
        units = self._divide_word(self.reading.cased(form))
        return tuple(phoneme for _, phoneme in self._apply_inventory(units))

    def offsets(self, text: str) -> list[int]:
        """Where in the text each phoneme begins."""
        units, _ = self._units(text)
        plain, starts, end = self.reading.plain(text), [], 0
        for unit in units:
            starts.append(plain.index(unit, end))
            end = starts[-1] + len(unit)
        return [starts[first] for first, _ in self._apply_inventory(units)]

    def sentence(self, text: str, translation: str = "", hand_cuts: Iterable[int] | None = None) -> Sentence:
        """`hand_cuts` are the text offsets of every word boundary, and overrule the spaces."""
        units, word_starts = self._units(text)
        words = translation_words(translation)
        if self._plain and hand_cuts is None and not word_starts:
            return Sentence(units, words, [])
        kept = self._apply_inventory(units)
        phonemes = [phoneme for _, phoneme in kept]
        if hand_cuts is not None:
            return Sentence(phonemes, words, _inner(self.offsets(text), hand_cuts), segmented=True)
        cuts = _inner([first for first, _ in kept], word_starts)
        whole = bool(cuts) and self.reading.spacing != "some" and has_bare_space(text, self._punctuation)
        return Sentence(phonemes, words, cuts, whole)

    def cuts(self, phonemes: Sequence[str], words: Sequence[str]) -> list[int]:
        """The phoneme positions at which `words`, which must spell the phonemes, begin."""
        letters = [unicodedata.normalize("NFD", phoneme) for phoneme in phonemes]
        spelt = [unicodedata.normalize("NFD", "".join(self.word(word))) for word in words]
        if "".join(letters) != "".join(spelt):
            raise InductionError(f"the words “{' '.join(words)}” do not spell “{''.join(phonemes)}”")
        return _inner([0, *accumulate(map(len, letters[:-1]))], accumulate(map(len, spelt)))

    def slices(self, text: str, cuts: Iterable[int]) -> list[str]:
        """The text as typed, punctuation and all, in one piece for each word."""
        offsets = self.offsets(text)
        edges = [0, *(offsets[cut] for cut in cuts), len(text)]
        return ["".join(text[start:end].split()) for start, end in pairwise(edges)]

    def _units(self, text: str) -> tuple[list[str], list[int]]:
        """The units, and the positions of those that follow a space between words."""
        spacing, text = self.reading.spacing, self.reading.plain(text)
        tokens = text.split()
        if spacing == "phonemes" and self._symbols.issuperset(tokens):
            return tokens, []
        if is_phoneme_spaced([*filter(None, map(self._size, tokens))], expected=spacing == "phonemes"):
            return text.translate(self._blanks).split(), []
        words = [*map(self._divide, tokens)]
        starts = [] if spacing == "none" else [*accumulate(map(len, words[:-1]))]
        return [*chain.from_iterable(words)], starts

    def _token_size(self, token: str) -> int:
        """A symbol that the file spaces elsewhere counts as one letter."""
        listed = self.reading.spacing == "phonemes" and token.strip(self._punctuation) in self._symbols
        return 1 if listed else count_letters(token)

    def _divide_word(self, word: str) -> list[str]:
        return self._pattern.findall(word.translate(self._blanks))

    def _apply_inventory(self, units: list[str]) -> list[tuple[int, str]]:
        """Each phoneme, with the position of its first unit."""
        kept, first = [], 0
        while first < len(units):
            width = self._multigraph_width(units, first) if self._multigraphs else 1
            if phoneme := self._rename("".join(units[first : first + width])):
                kept.append((first, phoneme))
            first += width
        return kept

    def _multigraph_width(self, units: list[str], first: int) -> int:
        for width in range(min(LONGEST_MULTIGRAPH, len(units) - first), 1, -1):
            *head, last = units[first : first + width]
            # `ts` also takes in `tsʰ`.
            if {"".join(head) + last, "".join(head) + last[0]} & self._multigraphs:
                return width
        return 1

    def _phoneme(self, symbol: str) -> str:
        merges = self.inventory.merges
        symbol = merges.get(symbol, symbol)
        if not self.inventory.ignore_tone:
            return symbol
        symbol = "" if symbol.isdigit() and not self.reading.sampa else without_tone(symbol)
        return merges.get(symbol, symbol)


def _inner(starts: Sequence[int], places: Iterable[int]) -> list[int]:
    """The positions in `starts` at or after each place, without the sentence's edges."""
    return sorted({bisect_left(starts, place) for place in places} - {0, len(starts)})
