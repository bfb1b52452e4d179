"""Rows of cells, from delimited text or a workbook, as named columns."""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest
from statistics import mode
from typing import NamedTuple

from lexicon_app.formats.documents import Skipped
from lexicon_app.formats.grid import Grid, numbered
from lexicon_app.formats.header import SEARCHED, find_header, stands_out
from lexicon_app.formats.source import Source, clean
from lexicon_app.formats.spreadsheet import unguard

_UNNAMED = re.compile(r"column \d+")


class Rows(NamedTuple):
    format: str
    cells: list[list[str]]
    numbers: Sequence[int]  # of the line or row on which each starts
    unit: str = "line"


def to_grid(source: Source, rows: Rows) -> Grid:
    kept = [index for index, row in enumerate(rows.cells) if any(map(str.strip, row))]
    if not kept:
        raise source.error("the table is empty")
    source.check_size(len(kept), max(len(rows.cells[index]) for index in kept))
    titles, header, body = _parts(rows.cells, kept)
    if not body:
        raise source.error("there is nothing below the header")

    def place(row: int) -> str:
        return f"{rows.unit} {rows.numbers[body[row]]}"

    cells = [rows.cells[index] for index in body]
    columns = [list(map(clean, column)) for column in zip_longest(*cells, fillvalue="")]
    if rows.format == "CSV":
        columns = [list(map(unguard, column)) for column in columns]
    if rows.format == "CSV" or (header and rows.format == "TSV"):
        width = len(header) or max(2, mode(map(len, cells)))
        _check_width(source, columns[width:], width, place)
    named = [
        (clean(name or "") or f"column {number}", column or [""] * len(body))
        for number, (name, column) in enumerate(zip_longest(header, columns), 1)
        if name or any(column or ())
    ]
    unique = dict(zip(numbered(name for name, _ in named), (column for _, column in named), strict=True))
    skipped = [Skipped(f"{rows.unit} {rows.numbers[index]}", "above the table") for index in titles]
    doubts = [] if header else _doubts(list(unique.values()))
    return Grid(rows.format, unique, place, skipped=skipped, doubts=doubts)


def _doubts(columns: list[list[str]]) -> list[str]:
    """Of a table with no header."""
    top = [column[:SEARCHED] for column in columns]
    if len(top) > 4 and len({sum(map(bool, row)) for row in zip(*top, strict=True)}) > 3:
        return ["The rows differ so much in length that the tabs may only line up words. Is this a table?"]
    heads = [(column[0], list(filter(None, column[1:]))) for column in top if column[0]]
    if len(heads) > 1 and stands_out(heads):
        return ["The first row is read as a sentence. If it is a header, call one column “transcription”."]
    return []


def _parts(cells: list[list[str]], kept: list[int]) -> tuple[list[int], list[str], list[int]]:
    """The rows above the table, its header, and the rows of its body."""
    at = find_header([cells[index] for index in kept[:SEARCHED]])
    if at is not None:
        header = cells[kept[at]]
        # Tables that were pasted together repeat their header.
        return kept[:at], header, [index for index in kept[at + 1 :] if cells[index] != header]
    # With no header, a lone cell is a title and not an untranslated row only if it is marked as a
    # comment or an empty row follows.
    first = next((n for n, index in enumerate(kept[:4]) if sum(map(bool, cells[index])) > 1), 0)
    remarks = all(cells[index][0].startswith(("# ", "```")) for index in kept[:first])
    first = first if first and (remarks or kept[first] > kept[first - 1] + 1) else 0
    return kept[:first], [], kept[first:]


def is_headerless(grid: Grid) -> bool:
    return all(map(_UNNAMED.fullmatch, grid.columns))


def _check_width(source: Source, beyond: list[list[str]], width: int, place: Callable[[int], str]) -> None:
    """Cells beyond the header mean that a separator inside a text has cut it short."""
    rows = [next(row for row, cell in enumerate(column) if cell) for column in beyond if any(column)]
    if rows:
        raise source.error(
            f"the row has more cells than the table's {width}; "
            "put quotation marks around a text that contains the separator, or name the extra column",
            place(min(rows)),
        )
