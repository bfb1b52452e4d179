"""The lines beneath a sentence: its words, their morphemes, glosses and parts of speech."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_FILLER = re.compile(r"\*{3,}|<p:?>|\?+")
_PART = re.compile(r"=?[^-=]+")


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


class GlossedWord(NamedTuple):
    form: str
    gloss: str = ""
    part_of_speech: str = ""
    morphemes: tuple[Morpheme, ...] = ()
    headword: str = ""  # its stem's, where the file has a lexicon behind it


class GlossLine(NamedTuple):
    """One way to gloss a file, such as in one of its languages."""

    name: str
    rows: Sequence[Sequence[GlossedWord]]
    uses: frozenset[str] = frozenset()  # the other tiers that are read with it
    language: str = ""
    uneven: Sequence[int] = ()  # the rows whose glosses are not as many as their forms


class Beneath(NamedTuple):
    """What a file says of its sentences besides their text. Each is by row, or empty."""

    lines: Sequence[GlossLine] = ()
    labels: Sequence[str] = ()
    titles: Sequence[str] = ()
    columns: dict[str, list[str]] = {}  # further tiers of whole sentences, of which one may be glosses


class Glossing(NamedTuple):
    """As it was read. Each of the last three is by record, or empty."""

    choices: Sequence[tuple[str, int]] = ()  # the lines' names, with their numbers of glossed words
    words: Sequence[Sequence[GlossedWord]] = ()
    labels: Sequence[str] = ()
    titles: Sequence[str] = ()

    @property
    def size(self) -> int:
        return sum(bool(word.gloss) for words in self.words for word in words)


def glossed_word(
    form: str, gloss: str = "", part_of_speech: str = "", morphemes: Iterable[Morpheme] = ()
) -> GlossedWord:
    """A word's missing lines are made from its morphemes', and its morphemes from its hyphens."""
    parts = tuple(Morpheme(*map(_unfilled, part)) for part in morphemes)
    form, gloss, part_of_speech = map(_unfilled, (form, gloss, part_of_speech))
    form = form or joined(part.form for part in parts)
    gloss = gloss or joined(_marked_like(part.gloss, part.form) for part in parts)
    if len(parts) < 2:
        parts = _divided(*(parts[0] if parts and parts[0].gloss else (form, gloss, part_of_speech))) or parts
    return GlossedWord(form, gloss, part_of_speech, parts)


def _unfilled(cell: str) -> str:
    return "" if _FILLER.fullmatch(cell) else cell


def _marked_like(gloss: str, form: str) -> str:
    """A clitic's gloss is joined on with = too."""
    if not (bare := gloss.strip("-=")):
        return ""
    return "=" * form.startswith("=") + bare + "=" * form.endswith("=")


def _divided(*lines: str) -> tuple[Morpheme, ...]:
    """`book-PL` beneath `kitab-lar`, as the Leipzig rules have it."""
    forms, glosses, classes = (_PART.findall(line.replace("–", "-")) for line in lines)
    if len(forms) < 2 or len(forms) != len(glosses):
        return ()
    classes = classes if len(classes) == len(forms) else [""] * len(forms)
    return tuple(map(Morpheme, forms, glosses, classes))
