"""A word as a returning copy analyses it, with what the copy lacks of its earlier analysis."""

import re

from lexicon_app.formats.glosses import GlossedWord, Morpheme
from lexicon_app.formats.word_meanings import lexical


def merged(earlier: GlossedWord, word: GlossedWord) -> GlossedWord:
    parts = earlier.morphemes if word.gloss == earlier.gloss else _reglossed(earlier.morphemes, word.gloss)
    if [part.form for part in word.morphemes] == [part.form for part in parts]:
        parts = tuple(
            Morpheme(new.form, new.gloss or old.gloss, new.part_of_speech or old.part_of_speech)
            for old, new in zip(parts, word.morphemes, strict=True)
        )
    elif word.morphemes:
        parts = word.morphemes
    return word._replace(part_of_speech=word.part_of_speech or earlier.part_of_speech, morphemes=parts)


def _reglossed(parts: tuple[Morpheme, ...], gloss: str) -> tuple[Morpheme, ...]:
    """A word's meaning is read from its morphemes, so they must follow its corrected gloss."""
    glosses = re.split("[-=]", gloss)
    if len(glosses) != len(parts):
        stems = [part for part in parts if lexical(part.gloss)]
        stems = [part for part in stems if part.form == part.form.strip("-=")] or stems
        meaning = lexical(gloss) if len(stems) == 1 else ""
        glosses = (
            [meaning if part in stems else part.gloss for part in parts] if meaning else [""] * len(parts)
        )
    return tuple(part._replace(gloss=each) for part, each in zip(parts, glosses, strict=True))
