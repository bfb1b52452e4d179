"""How a file's transcriptions are read: what its spaces, marks and capitals mean."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import regex

from induction.remarks import MASK, PAIRS, bracket_pairs, detect_remarks, is_unpaired, masked, visible
from induction.spacing import detect_boundaries, detect_spacing, is_sampa_diacritic, spaced_symbols

PUNCTUATION = '.,;:!?…‽¡¿"“”„‟«»‹›‘()[]/|‖-‐‑–—―*=。、，！？；：「」『』（）،؛؟।॥\u200b\ufeff'

_SIGNS = "<>{}_+"  # letters and diacritics in SAMPA, and punctuation elsewhere
_MARKS = PUNCTUATION + _SIGNS + "⟨⟩"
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
    symbols: Sequence[str] = field(
        default_factory=list
    )  # as the file spaces them; run-together forms are divided alike
    boundaries: str = ""  # marks that stand between words
    remarks: str = ""  # the pairs of brackets that hold remarks; others hold speech

    @property
    def punctuation(self) -> str:
        letters = self.letters + (_SIGNS if self.sampa else "")
        return "".join(mark for mark in _MARKS if mark not in letters) + self.boundaries + MASK

    def cased(self, text: str) -> str:
        return text if self.keep_case else text.replace("İ", "i").lower()

    def plain(self, text: str) -> str:
        """Without remarks, idle capitals and quotation marks. Every visible character keeps its place."""
        text = self.cased(masked(visible(text), self.remarks))
        if "'" in text or "’" in text:
            text = _QUOTES.sub("”", text)
        return text.rstrip(' "”»').rstrip("?!") if self.final_marks else text

    def __str__(self) -> str:
        marks = (
            f"These marks are letters: {' '.join(self.letters)}" if self.letters else "Punctuation is ignored"
        )
        said = [marks, f"Capitals are {'phonemes of their own' if self.keep_case else 'ignored'}"]
        if self.boundaries:
            said.append(f"{' and '.join(self.boundaries)} marks a word boundary")
        if self.remarks:
            pairs = " ".join(pair for pair in PAIRS if pair in self.remarks)
            said.append(f"What stands in {pairs} is a remark, and not speech")
        return ". ".join(said) + "."


def detect_reading(
    texts: Sequence[str],
    spacing: str | None = None,
    letters: str | None = None,
    keep_case: bool | None = None,
    remarks: str | None = None,
) -> Reading:
    """Whatever is not given is judged from the texts."""
    sample = [*map(visible, texts[:: len(texts) // _SAMPLE + 1])]
    brackets = detect_remarks(sample, letters or "") if remarks is None else bracket_pairs(remarks)
    sample = [masked(text, brackets) for text in sample]
    joined = "\n".join(sample)
    spacing = spacing or detect_spacing(sample, f"{PUNCTUATION}{MASK}_")
    rare = _PHONEMIC_RATE * _count(r"\p{L}", joined)
    capitals = _has_phonemic_capitals(joined, spacing, rare) if keep_case is None else keep_case
    sampa = _count(r"[\p{L}--\p{ASCII}]", joined) <= rare / 4 and (capitals or joined.count("@") > rare)
    boundaries = [mark for mark in detect_boundaries(sample, spacing, sampa) if mark not in (letters or "")]
    if letters is None:
        letters = "".join(mark for mark in _letters(joined, spacing, sampa) if mark not in boundaries)
    else:
        letters = "".join(mark for mark in _MARKS + "#" if mark in letters)
    reading = Reading(
        spacing=spacing,
        letters=letters,
        boundaries="".join(boundaries),
        remarks=brackets.replace("{}", "") if sampa and remarks is None else brackets,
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
        letters += "()" * is_unpaired("()", lines)
        letters += '"' * _often([line.count('"') % 2 == 1 for line in lines if '"' in line])
    else:
        # Lower-case SAMPA is not recognised as such, and spaced phonemes are taken as they were spaced.
        letters += "{}" * (text.isascii() and is_unpaired("{}", lines))
        letters += "_" * (spacing == "phonemes" or (text.isascii() and is_sampa_diacritic(text)))
        letters += [mark for mark in "<>+" if spacing == "phonemes" and _is_diacritic(mark, lines)]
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


def _is_diacritic(mark: str, lines: Sequence[str]) -> bool:
    """As in `k>` and `a+`."""
    attached = sum(_count(rf"[\p{{L}}_]\{mark}(?!\S)", line) for line in lines if mark in line)
    return attached > 0 and (mark == "+" or is_unpaired("<>", lines))


def _often(flags: Sequence[bool]) -> bool:
    return sum(flags) > len(flags) / 4
