"""How a file's transcriptions are read: what its spaces, marks and capitals mean."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import regex

from induction.spacing import detect_spacing, spaced_symbols

PUNCTUATION = '.,;:!?…‽¡¿"“”„‟«»‹›‘()[]/|‖-‐‑–—―*=。、，！？；：「」『』（）،؛؟।॥\u200b\ufeff'

_SAMPLE = 5000
_PHONEMIC_RATE = 0.005  # of all letters; anything rarer is a name, a slip or a laugh
# An apostrophe is a letter, except where it plainly closes or opens a quotation.
_QUOTES = regex.compile(
    r"(?<=‘[^‘]{0,500})’(?![^‘]{0,500}’)(?![\p{L}\p{M}])|(?<=[.,!?] ?)['’](?!\S)|^'(?=.*[.,!?] ?'(?!\S))"
)


@dataclass(frozen=True)
class Reading:
    spacing: str = "none"
    letters: str = ""  # marks that are letters here, as `?` and `:` are in SAMPA
    keep_case: bool = False  # capitals are phonemes of their own
    sampa: bool = False  # so digits are phonemes, and not tones
    final_marks: bool = False  # a `?` or `!` that ends a sentence is punctuation even so
    symbols: Sequence[str] = ()  # as the file spaces them; run-together forms are divided alike

    @property
    def punctuation(self) -> str:
        return "".join(mark for mark in PUNCTUATION if mark not in self.letters)

    def cased(self, text: str) -> str:
        return text if self.keep_case else text.replace("İ", "i").lower()

    def plain(self, text: str) -> str:
        """Without the capitals and quotation marks that mean nothing. Every character keeps its place."""
        text = self.cased(text)
        if "'" in text or "’" in text:
            text = _QUOTES.sub("”", text)
        return text.rstrip(' "”»').rstrip("?!") if self.final_marks else text

    def __str__(self) -> str:
        marks = (
            f"These marks are letters: {' '.join(self.letters)}" if self.letters else "Punctuation is ignored"
        )
        return f"{marks}. Capitals are {'phonemes of their own' if self.keep_case else 'ignored'}."


def detect_reading(
    texts: Sequence[str],
    spacing: str | None = None,
    letters: str | None = None,
    keep_case: bool | None = None,
) -> Reading:
    """Whatever is not given is judged from the texts."""
    sample = texts[:: len(texts) // _SAMPLE + 1]
    joined = "\n".join(sample)
    spacing = spacing or detect_spacing(sample, PUNCTUATION)
    rare = _PHONEMIC_RATE * _count(r"\p{L}", joined)
    capitals = _has_phonemic_capitals(joined, spacing, rare) if keep_case is None else keep_case
    sampa = _count(r"[\p{L}--\p{ASCII}]", joined) <= rare / 4 and (capitals or joined.count("@") > rare)
    reading = Reading(
        spacing=spacing,
        letters=_letters(joined, spacing, sampa)
        if letters is None
        else "".join(mark for mark in PUNCTUATION if mark in letters),
        keep_case=capitals or sampa if keep_case is None else keep_case,
        sampa=sampa,
        final_marks=sum(text.endswith(".") for text in sample) > len(sample) / 20,
    )
    if spacing != "phonemes":
        return reading
    return replace(reading, symbols=spaced_symbols([*map(reading.plain, texts)], reading.punctuation))


def _count(pattern: str, text: str) -> int:
    return len(regex.findall(pattern, text, regex.VERSION1))


def _has_phonemic_capitals(text: str, spacing: str, rare: float) -> bool:
    """Such capitals turn up inside words, or, when phonemes are spaced, all along the line."""
    capitals = _count(r"\p{Lu}", text)
    if capitals > _count(r"\p{Ll}", text):
        return True
    if spacing == "phonemes":
        return _count(r"\p{Ll} \p{Lu}", text) > capitals / 4
    return _count(r"\p{Ll}\p{Lu}", text) > max(capitals / 4, rare)


def _letters(text: str, spacing: str, sampa: bool) -> str:
    """The marks that behave as phonemes do: they stand inside words, or have no partner."""
    lines = text.split("\n")
    letters = [mark for mark in "?!|:" if _is_letter(mark, text, spacing, sampa, len(lines))]
    if sampa:
        letters += "*="
        letters += "()" * _often([line.count("(") != line.count(")") for line in lines if {*"()"} & {*line}])
        letters += '"' * _often([line.count('"') % 2 == 1 for line in lines if '"' in line])
    return "".join(mark for mark in letters if mark in text)


def _is_letter(mark: str, text: str, spacing: str, sampa: bool, lines: int) -> bool:
    total, sign = text.count(mark), regex.escape(mark)
    if (mark == "?" and "ʔ" in text) or (mark == ":" and "ː" in text and total < text.count("ː")):
        return False
    if spacing == "phonemes":
        if mark == ":":
            return sampa or _count(r"\p{L}:", text) > total / 10
        return _count(rf"(?<!\S){sign}+ ?[^\s.,\"”»)]", text) > total * (0.1 if sampa else 0.5)
    if (sampa and mark == ":") or _count(rf"{sign}[\p{{L}}@{{}}\\]", text) > total / 10:
        return True
    # Only at the ends of words, but far more often than questions and colons come in mid-sentence.
    return spacing != "none" and mark in "?:" and _count(rf"\p{{L}}{sign} \p{{Ll}}", text) > lines / 2


def _often(flags: Sequence[bool]) -> bool:
    return sum(flags) > len(flags) / 4
