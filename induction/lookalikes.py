"""Symbols that are easily typed for one another."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable

# Each group is read as its first member. They mix Latin, IPA, Greek and Cyrillic.
_GROUPS = (
    "'’ʼꞌ‘`´ʻ ː:꞉ ɡg əǝә ɛεє ɣγ βꞵ χꭓ ɸφф θө ɪɩιı ʊυ ɑα ɷω "
    "ʔɂ? ǃ! ǀ| ɬł ʃʆ ʒӡȝ ŋη aа eе oоο cс pр xх yу iі jј sѕ"
)
_PLAIN = {ord(letter): group[0] for group in _GROUPS.split() for letter in group} | {0x361: None, 0x35C: None}


def lookalikes(symbols: Iterable[str]) -> list[list[str]]:
    """Groups of two or more, each in the order given."""
    groups = defaultdict(list)
    for symbol in symbols:
        groups[appearance(symbol)].append(symbol)
    return [group for group in groups.values() if len(group) > 1]


def appearance(symbol: str) -> str:
    """The same for symbols that look alike."""
    return unicodedata.normalize("NFD", symbol).translate(_PLAIN)
