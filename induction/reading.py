"""What the spaces and marks in a file's transcriptions mean, judged from the file as a whole."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import regex

SPACINGS = {
    "phonemes": "Spaces separate phonemes",
    "none": "Phonemes run together; any spaces are ignored",
    "words": "Spaces are all the word boundaries",
    "some": "Spaces are some of the word boundaries",
}
PUNCTUATION = '.,;:!?…‽¡¿"“”„‟«»‹›‘()[]/|‖-‐‑–—―*=。、，！？；：「」『』（）،؛؟।॥\u200b\ufeff'

_SAMPLE = 5000
_LONGEST_MEAN_WORD = 12
_LETTER = regex.compile(r"[^\p{M}\p{Lm}\p{P}\p{Sk}\s~=]|[@&%#*{}]")
_BARE_SPACE = regex.compile(rf"[^\s{regex.escape(PUNCTUATION)}]\s+[^\s{regex.escape(PUNCTUATION)}]")


@dataclass(frozen=True)
class Reading:
    spacing: str = "none"
    letters: str = ""  # marks that are letters here, as `?` and `:` are in SAMPA
    final_marks: bool = False  # a `?` or `!` that ends a sentence is punctuation even so
    sampa: bool = False  # capitals and digits are phonemes
    fold_case: bool = False  # capitals only begin sentences and names
    symbols: Sequence[str] = ()  # as the file spaces them; run-together forms are divided alike

    @property
    def punctuation(self) -> str:
        return "".join(mark for mark in PUNCTUATION if mark not in self.letters)


def detect_reading(texts: Sequence[str], spacing: str | None = None) -> Reading:
    sample = texts[:: len(texts) // _SAMPLE + 1]
    spacing = spacing or _spacing(sample)
    joined = "\n".join(sample)
    capitals = len(regex.findall(r"\p{Lu}", joined))
    # Phonemes that are capitals turn up inside words, or, when spaced, all along the line.
    inner = r"\p{L} \p{Lu}" if spacing == "phonemes" else r"\p{L}\p{Lu}"
    phonemic_capitals = len(regex.findall(inner, joined)) > capitals / 4
    sampa = _mostly_ascii(joined) and (phonemic_capitals or "@" in joined)
    reading = Reading(
        spacing=spacing,
        letters=_letters(joined, spacing, sampa),
        final_marks=sum(text.endswith(".") for text in sample) > len(sample) / 20,
        sampa=sampa,
        fold_case=capitals > 0 and not phonemic_capitals and not sampa,
    )
    return replace(reading, symbols=_symbols(texts, reading)) if spacing == "phonemes" else reading


def has_bare_space(text: str) -> bool:
    """A space that punctuation does not account for."""
    return _BARE_SPACE.search(text) is not None


def count_letters(text: str) -> int:
    return len(_LETTER.findall(text.split("_")[0]))


def is_phoneme_spaced(sizes: Sequence[int], expected: bool) -> bool:
    """Whether tokens of these numbers of letters are phonemes. A line must be clear to defy its file."""
    if expected:
        return max(sizes, default=0) <= 3 or sum(sizes) <= 2 * len(sizes)
    return len(sizes) >= 6 and max(sizes) <= 3 and sum(sizes) <= 1.25 * len(sizes)


def _spacing(texts: Sequence[str]) -> str:
    spaced = [text for text in texts if has_bare_space(text)]
    tokens = Counter(token for text in spaced for token in text.split())
    sizes: Counter[int] = Counter()
    for token, count in tokens.items():
        sizes[count_letters(token)] += count
    total = sizes.total() - sizes[0]
    if not total:
        return "none"
    if sizes[1] > 0.6 * total:
        return "phonemes"
    return (
        "words"
        if sum(size * count for size, count in sizes.items()) <= _LONGEST_MEAN_WORD * total
        else "some"
    )


def _mostly_ascii(text: str) -> bool:
    return len(regex.findall(r"[\p{L}--\p{ASCII}]", text, regex.VERSION1)) <= len(text) / 1000


def _letters(text: str, spacing: str, sampa: bool) -> str:
    """The marks that behave as phonemes do: they stand inside words, or have no partner."""
    follows = r" ?[^\s.,\"”»)]" if spacing == "phonemes" else r"[\w@{}\\]"
    letters = "*=|" if sampa else ""
    for mark in "?!":
        inside = len(regex.findall(regex.escape(mark) + follows, text))
        if inside > text.count(mark) * (0.1 if sampa else 0.5) and not (mark == "?" and "ʔ" in text):
            letters += mark
    lengthened = regex.findall(r"\S:" if spacing == "phonemes" else ":" + follows, text)
    if sampa or len(lengthened) > text.count(":") / 10:
        letters += ":"
    if sampa:
        lines = text.split("\n")
        letters += "()" * _often([line.count("(") != line.count(")") for line in lines if {*"()"} & {*line}])
        letters += '"' * _often([line.count('"') % 2 == 1 for line in lines if '"' in line])
    return letters


def _often(flags: Sequence[bool]) -> bool:
    return sum(flags) > len(flags) / 4


def _symbols(texts: Sequence[str], reading: Reading) -> list[str]:
    tokens: set[str] = set()
    for text in texts:
        line = text.split()
        if not tokens.issuperset(line) and is_phoneme_spaced([*map(count_letters, line)], expected=True):
            tokens.update(line)
    symbols = {token.strip(reading.punctuation) for token in tokens if count_letters(token) <= 3}
    return sorted(symbols - {""})
