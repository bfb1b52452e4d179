"""What the spaces in a file's transcriptions stand between, judged from the file as a whole."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

import regex

from induction.phonemes import VOWEL

SPACINGS = {
    "phonemes": "Spaces separate phonemes",
    "none": "Phonemes run together; any spaces are ignored",
    "words": "Spaces are all the word boundaries",
    "some": "Spaces are some of the word boundaries",
}

BOUNDARIES = "#|‖/_"

_VOWEL = regex.compile(VOWEL)
_LETTER = regex.compile(r"[^\p{M}\p{Lm}\p{P}\p{Sk}\p{N}\s~=<>+]|[@&%#*{}]")
_LONGEST_PHONEME = 4  # letters
LONGEST_MEAN_WORD = 12
_SHORT_WORD = 8
_MOST_PHONEMES = 200
_MOSTLY = 0.6
_CONTEXT = 4  # letters on each side of a space
_MOST_UNMARKED = 0.15


def detect_spacing(texts: Sequence[str], punctuation: str) -> str:
    lines = [text.split() for text in texts if has_bare_space(text, punctuation)]
    tokens = Counter(token.strip(punctuation) for line in lines for token in line)
    sizes: Counter[int] = Counter()
    for token, count in tokens.items():
        sizes[count_letters(token)] += count
    total = sizes.total() - sizes[0]
    if not total:
        return "none"
    mean = sum(size * count for size, count in sizes.items()) / total
    # Phonemes spelt with several letters, as in ARPAbet, are still few and endlessly repeated.
    if sizes[1] > _MOSTLY * total or (mean < 2.5 and len(tokens) <= min(_MOST_PHONEMES, total / 50)):
        return "phonemes"
    stray = len(lines) < min(5, len(texts) / 20)
    return "some" if stray or mean > LONGEST_MEAN_WORD or _unmarked_share(lines) > _MOST_UNMARKED else "words"


def detect_boundaries(texts: Sequence[str], spacing: str, sampa: bool) -> str:
    """The marks that stand between words, as `#` does in `n a # k i` and in `na#ki`."""
    return "".join(
        mark
        for mark in (BOUNDARIES if spacing in ("phonemes", "none") else "#")
        if _is_boundary(mark, texts, alone=spacing == "phonemes" or (sampa and mark != "#"), sampa=sampa)
    )


def _is_boundary(mark: str, texts: Sequence[str], *, alone: bool, sampa: bool) -> bool:
    """With `alone`, it has to have a space on each side."""
    sign = regex.escape(mark)
    between = regex.compile(
        rf"(?<=[^{sign}]) {sign}+ (?=(.))" if alone else rf"(?<=[^{sign}]){sign}+ ?(?=(\S))"
    )
    lines = [text for text in texts if mark in text]
    following = [letter for line in lines for letter in between.findall(line)]
    runs = sum(len(regex.findall(rf"{sign}+", line.strip(f"{mark} "))) for line in lines)
    if len(following) <= runs / 2:
        return False
    if mark == "|":
        return not _is_click(lines, following)
    if mark == "_" and not alone and is_sampa_diacritic("\n".join(lines)):
        return False
    if mark == "#" and sampa:  # where it may be a vowel
        return len(lines) > len(texts) / 2
    letters = sum(len(_LETTER.findall(line)) for line in lines)
    return mark == "‖" or len(lines) > len(texts) / 20 or letters < _SHORT_WORD * (runs + len(lines))


def _is_click(lines: Sequence[str], following: Sequence[str]) -> bool:
    """A click opens lines that it does not close, and comes before a vowel more often than words begin so."""

    def vowels(letters: Sequence[str]) -> float:
        return sum(bool(_VOWEL.match(letter)) for letter in letters) / len(letters)

    opened = sum(line.startswith("|") and not line.endswith("|") for line in lines)
    return opened > len(lines) / 20 or vowels(following) > max(_MOSTLY, vowels(lines) + 0.3)


def is_sampa_diacritic(text: str) -> bool:
    """Whether underscores are mostly those of `t_h` and `k_w`."""
    return len(regex.findall(r"[a-zA-Z]_[hwj0-9<>~=?]", text)) > text.count("_") / 2


def has_bare_space(text: str, punctuation: str) -> bool:
    """A space that punctuation does not account for."""
    return _bare_space(punctuation).search(text) is not None


def count_letters(token: str) -> int:
    """Tone digits are not letters, but a digit alone may be a SAMPA vowel."""
    return len(_LETTER.findall(token.split("_")[0])) or int(token[:1].isdigit())


def is_phoneme_spaced(sizes: Sequence[int], expected: bool) -> bool:
    """Whether tokens with these numbers of letters are phonemes. A line must be clear to defy its file."""
    share, fewest = (_MOSTLY, 0) if expected else (0.8, 6)
    return (
        len(sizes) >= fewest
        and max(sizes, default=0) <= _LONGEST_PHONEME
        and sizes.count(1) >= share * len(sizes)
    )


def spaced_symbols(texts: Sequence[str], punctuation: str) -> list[str]:
    """The phonemes of a file that spaces them, leaving out the words of any lines that are in words."""
    size = cache(count_letters)
    opening = [size(token) for text in texts[:: len(texts) // 500 + 1] for token in text.split()]
    single_letters = opening.count(1) > _MOSTLY * (len(opening) - opening.count(0))
    tokens: set[str] = set()
    for text in texts:
        line = text.split()
        if not tokens.issuperset(line) and (
            not single_letters or is_phoneme_spaced([*filter(None, map(size, line))], expected=True)
        ):
            tokens.update(line)
    blanks = dict.fromkeys(map(ord, punctuation), " ")
    return sorted(
        {
            part
            for token in tokens
            if size(token) <= _LONGEST_PHONEME
            for part in token.translate(blanks).split()
        }
    )


@cache
def _bare_space(punctuation: str) -> regex.Pattern[str]:
    letter = rf"[^\s{regex.escape(punctuation)}]"
    return regex.compile(rf"{letter}\s+{letter}")


def _unmarked_share(lines: Sequence[Sequence[str]]) -> float:
    """How often letters that have a space among them in one place have none in another.

    Someone who marks every word is nearly consistent, and someone who marks only some cannot be.
    """
    spaced: Counter[str] = Counter()
    unspaced: Counter[str] = Counter()
    for line in lines[:1500]:
        text, cuts = "".join(line), set(accumulate(map(len, line)))
        for place in range(_CONTEXT, len(text) - _CONTEXT + 1):
            (spaced if place in cuts else unspaced)[text[place - _CONTEXT : place + _CONTEXT]] += 1
    missed = sum(
        count * unspaced[key] / (count - 1 + unspaced[key])
        for key, count in spaced.items()
        if key in unspaced
    )
    compared = sum(count for key, count in spaced.items() if count > 1 or key in unspaced)
    return missed / (compared + 10)  # a handful of cases proves nothing
