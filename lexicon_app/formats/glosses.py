"""The lines beneath a sentence: its words, their morphemes, glosses and parts of speech."""

from collections.abc import Iterable
from typing import NamedTuple


class Morpheme(NamedTuple):
    form: str  # with its - or =, if the file has one
    gloss: str = ""
    part_of_speech: str = ""


def joined(parts: Iterable[str]) -> str:
    """Morphemes or their glosses as one word, with one mark between each two."""
    word = ""
    for part in filter(None, parts):
        word = word.rstrip("-=") if part[0] in "-=" else word
        word += part if not word or word[-1] in "-=" or part[0] in "-=" else f"-{part}"
    return word
