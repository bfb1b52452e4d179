"""Find a table's header, if it has one, below whatever title stands above it."""

import re
import unicodedata
from collections.abc import Sequence
from statistics import median

from lexicon_app.formats import languages, names

_KNOWN = (
    names.TRANSCRIPTION
    | names.TRANSLATION
    | names.SPELLING
    | names.OTHER
    | languages.NAMES
    | {"headword", "lexeme", "lemma", "entry", "definition", "variant", "variants", "recording"}
    | {"mot", "palabra", "palavra", "kata", "слово"}
)
_QUALIFIERS = frozenset(
    {"primary", "language", "lang", "time", "ms", "s", "sec", "name", "no", "nr", "practical", "phrase", "x"}
    | {"tok", "bahasa", "msec", "ss", "hh", "mm"}
)
_SURE = {"id", "transcription", "translation", "gloss", "headword", "phonemes"}
_LONE_COLUMNS = names.PHONEMIC | {"text", "words", "word", "form", "headword", "sentence", "utterance"}
_CHINESE = {word for word in _KNOWN if word >= "一"}
SEARCHED = 30


def _is_name(cell: str) -> bool:
    """Whether a cell is made of the words that columns are called by. Single letters are phonemes."""
    words = names.words(cell) if len(cell) <= 40 else frozenset()
    known = {
        word for word in words & _KNOWN if len(word) > 2 or word in {"id", "tx", "ft"} or word in _CHINESE
    }
    return bool(known) and (words <= _KNOWN | _QUALIFIERS or (len(words) == 2 and " " not in cell.strip()))


def names_columns(row: Sequence[str]) -> int:
    return sum(map(_is_name, row))


def find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """The header's index among the first rows that are not empty."""
    top = [[cell.strip() for cell in row] for row in rows]
    widths = [len(row) - row.count("") for row in top]
    if max(widths) == 1:
        titled = (index for index, row in enumerate(top[:4]) if names.words("".join(row)) <= _LONE_COLUMNS)
        return next((index for index in titled if names_columns(top[index])), None)
    evidence = [(_sure_names(row), names_columns(row)) for row in top]
    best = evidence.index(max(evidence))
    sure, likely = evidence[best]
    # In a word list, "word" and "English" can be data, but then full rows come before them.
    if sure >= 2 or (likely >= 2 and sum(width >= widths[best] for width in widths[:best]) <= 2):
        return best
    first = next(index for index, width in enumerate(widths) if width > 1 and 3 * width > 2 * max(widths) - 2)
    return first if _looks_like_header(top[first], top[first + 1 :]) else None


def _sure_names(row: list[str]) -> int:
    return sum(bool(names.words(cell) & _SURE) for cell in row if len(cell.split()) <= 3 and len(cell) <= 40)


def _looks_like_header(row: list[str], below: list[list[str]]) -> bool:
    """For headers in the linguist's own words, such as the names or codes of the two languages."""
    filled = [cell for cell in row if cell]
    if any(
        len(cell.split()) > 3 or cell[-1] in ".?!" or re.fullmatch(r"\w?\d[\d:.,]*", cell) for cell in filled
    ):
        return False
    named = [cell for cell in filled if names.words(cell) & languages.NAMES]
    if _sure_names(filled) or any(map(_is_name, named)):
        return True
    if named and all(re.fullmatch(r"[A-Za-z]{2,3}([-_][^\W_]+)*", cell) for cell in filled):
        return True
    columns = [[other[at] for other in below if at < len(other) and other[at]] for at in range(len(row))]
    headed = [column for cell, column in zip(row, columns, strict=True) if cell and len(column) > 1]
    if any(all(map(str.isdigit, column)) for column in headed):
        return True
    sentences = any(2 * sum(" " in cell for cell in column) > len(column) for column in headed)
    if sentences and any(_is_name(cell) or cell.lower() in languages.NAMES for cell in filled):
        return True
    pairs = [(cell, column) for cell, column in zip(row, columns, strict=True) if cell]
    return sentences and stands_out(pairs) and any(_is_written_otherwise(*pair) for pair in pairs)


def stands_out(heads: list[tuple[str, list[str]]]) -> bool:
    """Whether each first cell is far shorter than the cells below it, and shares no word with them."""
    return all(
        len(column) > 2
        and cell[-1].isalnum()
        and len(cell.split()) <= 3
        and len(cell) < 0.7 * median(map(len, column))
        and names.words(cell).isdisjoint(names.words(" ".join(column)))
        for cell, column in heads
    )


def _is_written_otherwise(cell: str, column: list[str]) -> bool:
    """With a capital that the column's cells lack, or in another script."""
    capitals = sum(other[0].isupper() for other in column)
    return (cell[0].isupper() and 5 * capitals < len(column)) or _script(cell) not in map(_script, column)


def _script(text: str) -> str:
    letter = next((sign for sign in text if unicodedata.category(sign) in ("Lu", "Ll", "Lo")), "a")
    return unicodedata.name(letter, "").partition(" ")[0]
