"""From a transcription's text to its phonemes and known cuts, and back to places in the text."""

import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import regex

from induction.composing import nfc
from induction.corpus import Sentence, spell
from induction.errors import InductionError
from induction.inventory import Inventory, Rules
from induction.phonemes import phoneme_pattern
from induction.reading import Reading
from induction.remarks import INVISIBLE, MASK, masked, visible
from induction.spacing import LONGEST_MEAN_WORD, count_letters, has_bare_space, is_phoneme_spaced
from induction.translations import translation_words

_OPENING = "([{<⟨“„«‹‘¿¡"
_BEGINNING = regex.compile(r"[\p{Ll}\p{Lu}\p{Lo}'’ʼ]")
_MODIFIERS = regex.compile(r"\p{Lm}+")


class Units(NamedTuple):
    """A sentence's phonemes as typed, before the inventory joins or replaces them."""

    units: list[str]
    word_starts: list[int]  # the positions of those that follow a space or a mark between words
    segmented: bool = False  # whether those are all the words


class Phoneme(NamedTuple):
    symbol: str
    units: list[str]  # several for a multigraph
    offsets: list[int]  # of each unit in the text


class Transcriber:
    """Reads NFC text. `hand_cuts` are the text offsets of every word boundary, and overrule the spaces."""

    def __init__(self, reading: Reading, inventory: Inventory | None = None) -> None:
        self.reading = reading
        self.inventory = inventory or Inventory()
        self._plain = not (self.inventory.multigraphs or self.inventory.merges or self.inventory.ignore_tone)
        self._pattern = phoneme_pattern(reading.symbols)
        self._punctuation = reading.punctuation
        self._blanks = dict.fromkeys(map(ord, self._punctuation), " ")
        self._breaks = dict.fromkeys(map(ord, reading.boundaries), "\n")
        self._symbols = frozenset(reading.symbols).difference(reading.boundaries)
        # A corpus repeats a few tokens millions of times.
        self._size: Callable[[str], int] = cache(self._token_size)
        self._divide: Callable[[str], list[str]] = cache(self._divide_word)

    def phonemes(self, text: str, hand_cuts: Iterable[int] | None = None) -> list[str]:
        return list(self.sentence(text, hand_cuts=hand_cuts).phonemes)

    def typed(self, form: str) -> tuple[str, ...]:
        """The phonemes of a form that is written as the texts are, such as one from a word list."""
        return tuple(symbol for units in self._stretches(form) for *_, symbol in self._rules.apply(units))

    def word(self, form: str) -> tuple[str, ...]:
        """The phonemes of a form that a run spelt, to which the inventory has been applied already."""
        return self._of_output.typed(form)

    def placed(
        self, text: str, hand_cuts: Iterable[int] | None = None, *, dropped: bool = False
    ) -> list[Phoneme]:
        """The phonemes with their places in the text, and with `dropped` what the inventory leaves out."""
        return self._placed(text, self._units(text), hand_cuts, dropped)

    def offsets(self, text: str, hand_cuts: Iterable[int] | None = None) -> list[int]:
        """Where in the text each phoneme begins."""
        return [phoneme.offsets[0] for phoneme in self.placed(text, hand_cuts)]

    def sentence(self, text: str, translation: str = "", hand_cuts: Iterable[int] | None = None) -> Sentence:
        read, words = self._units(text), translation_words(translation)
        if hand_cuts is not None:
            placed = self._placed(text, read, hand_cuts := list(hand_cuts))
            cuts = _inner([phoneme.offsets[0] for phoneme in placed], hand_cuts)
            return Sentence([phoneme.symbol for phoneme in placed], words, cuts, segmented=True)
        phonemes, firsts = read.units, list(range(len(read.units))) if read.word_starts else []
        if not self._plain:
            kept = self._rules.apply(read.units, self._gaps(text, read))
            phonemes, firsts = [symbol for *_, symbol in kept], [first for first, *_ in kept]
        cuts = _inner(firsts, read.word_starts) if read.word_starts else []
        return Sentence(phonemes, words, cuts, bool(cuts) and read.segmented)

    def cuts(self, phonemes: Sequence[str], words: Sequence[str]) -> list[int]:
        """The phoneme positions at which `words`, as typed or as a run spelt them, begin."""
        letters = [unicodedata.normalize("NFD", phoneme) for phoneme in phonemes]
        for spelling in self._spellings(words):
            spelt = [unicodedata.normalize("NFD", nfc(word)) for word in spelling]
            if "".join(letters) == "".join(spelt):
                return _inner([0, *accumulate(map(len, letters[:-1]))], accumulate(map(len, spelt)))
        raise InductionError(f"the words “{' '.join(words)}” do not spell “{''.join(phonemes)}”")

    def hand_cuts(self, text: str, words: Sequence[str]) -> list[int]:
        """The text offsets at which `words` begin, even where that is inside a multigraph."""
        try:
            return self._without_inventory._word_offsets(text, words)
        except InductionError:
            return self._word_offsets(text, words)

    def _word_offsets(self, text: str, words: Sequence[str]) -> list[int]:
        placed = self.placed(text)
        return [placed[cut].offsets[0] for cut in self.cuts([phoneme.symbol for phoneme in placed], words)]

    def slices(
        self, text: str, cuts: Iterable[int], hand_cuts: Iterable[int] | None = None, *, gap: str = ""
    ) -> list[str]:
        """The text as typed, punctuation and all, in one piece for each word. Spaces set off its remarks.

        `gap` stands for the spaces inside a remark, which is otherwise one token.
        """
        offsets, hidden = self.offsets(text, hand_cuts), masked(text, self.reading.remarks)
        opening = "".join(mark for mark in _OPENING if mark in self._punctuation)
        starts = [_before(hidden, offsets[cut], opening) for cut in cuts]
        return [
            self._squeezed(text[start:end], hidden[start:end], gap)
            for start, end in pairwise([0, *starts, len(text)])
        ]

    @cached_property
    def _rules(self) -> Rules:
        return Rules(self.inventory, self._divide, self.reading.sampa)

    @cached_property
    def _without_inventory(self) -> "Transcriber":
        return Transcriber(self.reading)

    @cached_property
    def _of_output(self) -> "Transcriber":
        """A rule may give a capital or a mark, which the texts' own reading would drop."""
        if not (targets := "".join(self.inventory.merges.values())):
            return self
        keep_case = self.reading.keep_case or targets != targets.lower()
        reading = replace(self.reading, letters=self.reading.letters + targets, keep_case=keep_case)
        return Transcriber(reading, self.inventory.for_its_output())

    def _units(self, text: str) -> Units:
        spacing, text = self.reading.spacing, self.reading.plain(text)
        if spacing == "phonemes" and self._symbols.issuperset(tokens := text.split()):
            return Units(tokens, [])
        pieces = text.translate(self._breaks).split("\n") if self._breaks else [text]
        tokens = " ".join(pieces).split()
        whole = False
        if is_phoneme_spaced([*filter(None, map(self._size, tokens))], expected=spacing == "phonemes"):
            words = [piece.translate(self._blanks).split() for piece in pieces]
        elif spacing == "none":
            words = [[*chain.from_iterable(map(self._divide, piece.split()))] for piece in pieces]
        else:
            words = [*map(self._divide, tokens)]
            whole = has_bare_space(text.replace(MASK, " ") if spacing == "words" else text, self._punctuation)
        units = [*chain.from_iterable(words)]
        # Marks that are far apart stand between phrases.
        whole = whole or (len(pieces) > 1 and len(units) <= LONGEST_MEAN_WORD * sum(map(bool, words)))
        return Units(units, [*accumulate(map(len, words[:-1]))], whole and spacing != "some")

    def _starts(self, text: str, units: Sequence[str]) -> list[int]:
        """Each unit's offset among the text's visible characters."""
        plain, starts, end = self.reading.plain(text), [], 0
        for unit in units:
            starts.append(plain.index(unit, end))
            end = starts[-1] + len(unit)
        return starts

    def _gaps(self, text: str, read: Units) -> set[int]:
        """The units that follow a word break, a mark or a remark."""
        if not self.inventory.multigraphs:
            return set()
        plain = self.reading.plain(text)
        if len("".join(plain.split())) == sum(map(len, read.units)):
            return set(read.word_starts)
        starts = self._starts(text, read.units)
        return set(read.word_starts).union(
            place + 1
            for place, (start, following) in enumerate(pairwise(starts))
            if plain[start + len(read.units[place]) : following].strip()
        )

    def _placed(
        self, text: str, read: Units, hand_cuts: Iterable[int] | None, dropped: bool = False
    ) -> list[Phoneme]:
        offsets = self._starts(text, read.units)
        if visible(text) != text:
            shown = [place for place, letter in enumerate(text) if not INVISIBLE.match(letter)]
            offsets = [shown[offset] for offset in offsets]
        cuts, units = sorted(hand_cuts or ()), list(read.units)
        breaks = [*(offsets[gap] for gap in self._gaps(text, read) if gap < len(offsets)), *cuts]
        for cut in cuts:
            _part(text, units, offsets, cut)
        return [
            Phoneme(symbol, units[first:end], offsets[first:end])
            for first, end, symbol in self._rules.apply(units, set(_inner(offsets, breaks)), dropped)
        ]

    def _stretches(self, form: str) -> list[list[str]]:
        """The units between a form's marks. Its spaces mean nothing."""
        form = "".join(masked(visible(form), self.reading.remarks).split())
        plain = self.reading.cased(nfc(form))
        return [*map(self._pattern.findall, plain.translate(self._blanks).split())]

    def _spellings(self, words: Sequence[str]) -> Iterator[Sequence[str]]:
        """As they stand, as typed text, as an earlier run's, and with multigraphs across their edges."""
        yield words
        spoken = masked(" ".join(words), self.reading.remarks).split()
        yield [spell(self.typed(word)) for word in spoken]
        yield [spell(self.word(word)) for word in spoken]
        divided = [[*chain.from_iterable(self._stretches(word))] for word in spoken]
        kept = self._rules.apply([*chain.from_iterable(divided)])
        cuts = _inner([first for first, *_ in kept], accumulate(map(len, divided)))
        yield [spell(item[-1] for item in kept[start:end]) for start, end in pairwise([0, *cuts, len(kept)])]

    def _squeezed(self, piece: str, hidden: str, gap: str) -> str:
        """Without spaces and boundary marks, but for a space on each side of a remark."""
        edges = [edge for found in regex.finditer(f"{MASK}+", hidden) for edge in found.span()]
        parts = [piece[start:end] for start, end in pairwise([0, *edges, len(piece)])]
        parts[::2] = ["".join(part.translate(self._breaks).split()) for part in parts[::2]]
        return " ".join(filter(None, (gap.join(part.split()) for part in parts)))

    def _token_size(self, token: str) -> int:
        """A symbol that the file spaces elsewhere counts as one letter."""
        listed = self.reading.spacing == "phonemes" and token.strip(self._punctuation) in self._symbols
        return 1 if listed else count_letters(token)

    def _divide_word(self, word: str) -> list[str]:
        return self._pattern.findall(word.translate(self._blanks))


def _part(text: str, units: list[str], offsets: list[int], cut: int) -> None:
    """Divide the unit that a hand cut lies in, as in `taⁿ ʃa`, if a word can begin there."""
    if (place := bisect_left(offsets, cut) - 1) < 0:
        return
    size = len(visible(text[offsets[place] : cut]))
    left, right = units[place][:size], units[place][size:]
    if not _BEGINNING.match(right):
        return
    if (
        place
        and _MODIFIERS.fullmatch(left)
        and text[offsets[place] - 1].lower() == units[place - 1][-1].lower()
    ):
        units[place - 1 : place + 1], offsets[place] = [units[place - 1] + left, right], cut
    else:
        units[place : place + 1] = [left, right]
        offsets.insert(place + 1, cut)


def _before(text: str, offset: int, opening: str) -> int:
    """The offset of the brackets and quotation marks that open at this one."""
    while offset and text[offset - 1] in opening:
        offset -= 1
    return offset


def _inner(starts: Sequence[int], places: Iterable[int]) -> list[int]:
    """The positions in `starts` at or after each place, without the sentence's edges."""
    return sorted({bisect_left(starts, place) for place in places} - {0, len(starts)})
