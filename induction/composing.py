"""NFC in time that is in proportion to the text."""

import unicodedata
from itertools import groupby

import regex

_PILE = regex.compile(r"\p{M}{31,}")
_SHORT = 100


def nfc(text: str) -> str:
    """Python orders a letter's marks by insertion, which takes seconds for a pile of many thousands."""
    if len(text) > _SHORT and not text.isascii():
        text = _PILE.sub(lambda pile: _ordered(pile[0]), text)
    return unicodedata.normalize("NFC", text)


def _ordered(marks: str) -> str:
    decomposed = "".join(unicodedata.normalize("NFD", mark) for mark in marks)
    runs = groupby(decomposed, lambda mark: unicodedata.combining(mark) == 0)
    return "".join(mark for _, run in runs for mark in sorted(run, key=unicodedata.combining))
