"""Rows of cells, from delimited text or a workbook, as named columns."""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from lexicon_app.formats.documents import Skipped
from lexicon_app.formats.grid import Grid, numbered
from lexicon_app.formats.header import find_header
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
    cells = [rows.cells[index] for index in kept]
    source.check_size(len(cells), max(map(len, cells)))
    at = find_header(cells)
    header = [] if at is None else list(map(clean, cells[at]))
    first = 0 if at is None else at + 1
    skipped = [Skipped(f"{rows.unit} {rows.numbers[index]}", "above the header") for index in kept[: at or 0]]
    # Tables that were pasted together repeat their header.
    body = [index for index in kept[first:] if at is None or rows.cells[index] != cells[at]]
    if not body:
        raise source.error("there is nothing below the header")

    def place(row: int) -> str:
        return f"{rows.unit} {rows.numbers[body[row]]}"

    columns = [
        list(map(clean, column)) for column in zip_longest(*(rows.cells[i] for i in body), fillvalue="")
    ]
    if rows.format == "CSV":
        columns = [list(map(unguard, column)) for column in columns]
    if header and rows.unit == "line":
        _check_width(source, columns[len(header) :], len(header), place)
    named = [
        (name or f"column {number}", column or [""] * len(body))
        for number, (name, column) in enumerate(zip_longest(header, columns), 1)
        if name or any(column or ())
    ]
    unique = numbered(name for name, _ in named)
    return Grid(
        rows.format, dict(zip(unique, (column for _, column in named), strict=True)), place, skipped=skipped
    )


def is_headerless(grid: Grid) -> bool:
    return all(map(_UNNAMED.fullmatch, grid.columns))


def _check_width(source: Source, beyond: list[list[str]], width: int, place: Callable[[int], str]) -> None:
    """Cells beyond the header mean that a separator inside a text has cut it short."""
    rows = [next(row for row, cell in enumerate(column) if cell) for column in beyond if any(column)]
    if rows:
        raise source.error(
            f"the row has more cells than the header's {width}; "
            "put quotation marks around a text that contains the separator, or name the extra column",
            place(min(rows)),
        )
