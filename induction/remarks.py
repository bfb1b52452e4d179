"""What stands in a transcription and is not speech: remarks, stand-ins for the unheard, invisible marks."""

import re
from collections.abc import Sequence
from functools import cache

import regex

PAIRS = ("()", "[]", "{}", "<>")
MASK = "⁂"  # punctuation that takes a remark's place, one for each character

INVISIBLE = regex.compile(r"[\p{Cf}\u034f\ufe00-\ufe0f]")
_UNHEARD = r"(?<![\w'’-])(?:[xX]{3,}|yyy|www)(?![\w'’-])"
_PAUSE = r"\(\d{0,3}[.,]\d{1,3}\)"
_MAY_HAVE_ONE = re.compile(r"[(\[{<]|xxx|XXX|yyy|www")  # far quicker than the whole pattern
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
_LONGEST_OMISSION = 3  # characters, as in `yìt(a)`
_WEIGHED = 200


def visible(text: str) -> str:
    return text if text.isascii() else INVISIBLE.sub("", text)


def masked(text: str, brackets: str) -> str:
    """`brackets` are the pairs that hold remarks."""
    if not _MAY_HAVE_ONE.search(text):
        return text
    return _pattern(brackets).sub(lambda found: MASK * len(found[0]) if _is_remark(found) else found[0], text)


def bracket_pairs(marks: str) -> str:
    """The pairs of which either half is among the marks."""
    return "".join(pair for pair in PAIRS if {*pair} & {*marks})


def detect_remarks(texts: Sequence[str], letters: str) -> str:
    """Brackets hold remarks unless the file uses them as letters, or puts speech in them."""
    return "".join(
        pair
        for pair in PAIRS
        if pair not in bracket_pairs(letters)
        and not _are_letters(pair, texts)
        and not _hold_speech(pair, texts)
    )


def is_unpaired(pair: str, texts: Sequence[str]) -> bool:
    counts = [(text.count(pair[0]), text.count(pair[1])) for text in texts]
    uneven = [opened != closed for opened, closed in counts if opened or closed]
    return sum(uneven) > len(uneven) / 4


def _are_letters(pair: str, texts: Sequence[str]) -> bool:
    """As in SAMPA. Elsewhere a bracket with no partner is a slip, or is closed on a later line."""
    alone = sum(text.isascii() and text.count(pair[0]) != text.count(pair[1]) for text in texts)
    return pair in ("()", "{}") and alone > 1 and is_unpaired(pair, texts)


def _hold_speech(pair: str, texts: Sequence[str]) -> bool:
    """They go round most lines, as phonetic brackets do, or what they hold is also said outside them."""
    pattern = _pattern(pair)
    held = [
        (found[0].lower(), text)
        for text in texts
        if pair[0] in text
        for found in pattern.finditer(text)
        if found["held"] and _is_remark(found)
    ]
    if not held:
        return False
    if len({text for _, text in held if not _WORD.search(masked(text, pair))}) > len(texts) / 2:
        return True
    outside = "\n".join(masked(text, "".join(PAIRS)) for text in texts).lower()
    said, spaced = set(_WORD.findall(outside)), outside.count(" ") > len(texts)
    weighed = [_WORD.findall(remark)[:20] for remark, _ in held[:: len(held) // _WEIGHED + 1]]
    heard = sum(all(word in (said if spaced else outside) for word in words) for words in weighed)
    return heard > len(weighed) * 2 / 3


def _is_remark(found: regex.Match[str]) -> bool:
    """A few letters in brackets inside a word belong to that word."""
    if found["held"] is None:
        return True
    start, end = found.span()
    touches = _WORD.search(found.string[max(start - 1, 0) : start] + found.string[end : end + 1])
    return bool(_WORD.search(found[0])) and not (touches and end - start - 2 <= _LONGEST_OMISSION)


@cache
def _pattern(brackets: str) -> regex.Pattern[str]:
    # A bracket after an underscore is a SAMPA diacritic. One pair may stand inside another.
    held = [
        rf"(?P<held>(?<!_)\{left}(?:[^\{left}\{right}]++|\{left}[^\{left}\{right}]*+\{right})*+\{right})"
        for left, right in (tuple(pair) for pair in PAIRS if pair in brackets)
    ]
    return regex.compile("|".join([_UNHEARD, _PAUSE, *held, "(?P<held>(?!))"]))
