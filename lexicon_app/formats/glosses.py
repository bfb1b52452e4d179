"""The lines beneath a sentence: its words, their morphemes, glosses and parts of speech."""

from typing import NamedTuple


class Morpheme(NamedTuple):
    form: str  # with its - or =, if the file has one
    gloss: str = ""
    part_of_speech: str = ""
