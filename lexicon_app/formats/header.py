"""Find a table's header, if it has one, below whatever title stands above it."""

import re
from collections.abc import Sequence

from lexicon_app.formats import names

_KNOWN = (
    names.TRANSCRIPTION
    | names.TRANSLATION
    | names.SPELLING
    | names.OTHER
    | names.LANGUAGES
    | {"headword", "lexeme", "lemma", "entry", "definition", "variant", "variants", "recording"}
)
_QUALIFIERS = frozenset(
    {"primary", "language", "lang", "time", "ms", "s", "sec", "name", "no", "nr", "practical", "phrase", "x"}
)
SEARCHED = 30


def _is_name(cell: str) -> bool:
    """Whether a cell is made of the words that columns are called by. Single letters are phonemes."""
    words = names.words(cell) if len(cell) <= 40 else frozenset()
    known = {word for word in words & _KNOWN if len(word) > 2 or word in {"id", "tx", "ft"}}
    return bool(known) and (words <= _KNOWN | _QUALIFIERS or (len(words) == 2 and " " not in cell.strip()))


def names_columns(row: Sequence[str]) -> int:
    return sum(map(_is_name, row))


def find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """The header's index among rows that are not empty."""
    top = [[cell.strip() for cell in row] for row in rows[:SEARCHED]]
    widths = [len(row) - row.count("") for row in top]
    widest = max(widths)
    for index, row in enumerate(top):
        # In a word list, "word" and "English" can be data, but then full rows come before them.
        if names_columns(row) >= 2 and sum(width >= widths[index] for width in widths[:index]) <= 2:
            return index
    if widest == 1:
        titled = (index for index, row in enumerate(top[:4]) if names.words("".join(row)) <= _CONTENT)
        return next((index for index in titled if names_columns(top[index])), None)
    first = next(index for index, width in enumerate(widths) if width > 1)
    return first if _looks_like_header(top[first], top[first + 1 :]) else None


_CONTENT = names.PHONEMIC | {"text", "words", "word", "form", "headword", "sentence", "utterance", "lexeme"}


def _looks_like_header(row: list[str], below: list[list[str]]) -> bool:
    filled = [cell for cell in row if cell]
    if any(len(cell.split()) > 3 or cell[-1] in ".?!" or re.fullmatch(r"\w?\d+", cell) for cell in filled):
        return False
    if any(names.words(cell) & {"translation", "transcription", "gloss", "id"} for cell in filled):
        return True
    if any(_is_name(cell) and names.words(cell) & names.LANGUAGES for cell in filled):
        return True
    if all(re.fullmatch(r"[A-Za-z]{2,3}([-_]\w+)*", cell) for cell in filled) and any(
        names.words(cell) & names.LANGUAGES for cell in filled
    ):
        return True
    columns = [[other[at] for other in below if at < len(other) and other[at]] for at in range(len(row))]
    if any(
        cell and len(column) > 1 and all(map(str.isdigit, column))
        for cell, column in zip(row, columns, strict=True)
    ):
        return True
    sentences = any(sum(" " in cell for cell in column) > 0.8 * len(column) for column in columns)
    return sentences and any(map(_is_name, filled))
