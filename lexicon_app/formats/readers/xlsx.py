"""Excel workbooks."""

import io
import re
import zipfile
from functools import reduce

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from lexicon_app.formats import limits
from lexicon_app.formats.documents import FormatError, Skipped
from lexicon_app.formats.grid import Grid
from lexicon_app.formats.source import Source, clean
from lexicon_app.formats.tables import Rows, to_grid

_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,9})(\d{1,12})""")
_EMPTY_CELL = re.compile(rb"<c [^<>]*/>")  # formatted, as whole columns often are
_EMPTY_ROW = re.compile(rb"<row [^<>]*(?:/>|></row>)")
_STRING_USE = re.compile(rb"""\st=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,9})""")
_STRING_COUNT = re.compile(rb"""uniqueCount\s*=\s*["'](\d{1,30})""")


def read_table(source: Source) -> Grid:
    """The fullest sheet, with every other that has the same columns."""
    grids, errors = {}, []
    sheets = {name: rows for name, rows in _sheets(source).items() if any(map(any, rows))}
    for name, rows in sheets.items():
        try:
            grids[name] = to_grid(source, Rows("XLSX", rows, range(1, len(rows) + 1), f"sheet “{name}”, row"))
        except FormatError as error:
            errors.append(error)
    if not grids:
        raise errors[0] if errors else source.error("the workbook is empty")
    main = max(grids.values(), key=lambda grid: sum(len(c) - c.count("") for c in grid.columns.values()))
    same = [grid for grid in grids.values() if list(grid.columns) == list(main.columns)]
    rows_of = [(grid, row) for grid in same for row in range(len(next(iter(grid.columns.values()), [])))]
    skipped = [
        Skipped(f"sheet “{name}”", "not like the main sheet")
        for name in sheets
        if grids.get(name) not in same
    ]
    return Grid(
        "XLSX",
        {name: [cell for grid in same for cell in grid.columns[name]] for name in main.columns},
        lambda row: rows_of[row][0].place(rows_of[row][1]),
        skipped=[note for grid in same for note in grid.skipped] + skipped,
    )


def _sheets(source: Source) -> dict[str, list[list[str]]]:
    try:
        _check_archive(source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        return {
            clean(name): _rows(book.get_sheet_by_name(name, load_merged_cells=False))
            for name in [
                sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible
            ]
        }
    except (FormatError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a Rust panic is not an Exception
        raise source.error(f"the workbook is damaged ({clean(str(error))[:100]})") from None


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    return [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).strip()


def _check_archive(source: Source) -> None:
    """Refuse what is small on disk and vast in memory: calamine fills in every empty or repeated cell."""
    too_large = source.error(f"it unpacks to more than {limits.MAX_UNPACKED_BYTES // limits.MEGABYTE} MB")
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
            raise too_large
        if "xl/workbook.xml" not in archive.namelist():
            raise source.error("this archive is not an XLSX workbook; unpack it, or save it as XLSX or CSV")
        parts = {
            member.filename: archive.open(member).read(member.file_size) for member in archive.infolist()
        }
    strings = parts.pop("xl/sharedStrings.xml", b"")
    source.check_size(0, 0, max(map(int, _STRING_COUNT.findall(strings)), default=0))
    lengths = list(map(len, re.split(rb"</(?:\w+:)?si>|<(?:\w+:)?si/>", strings)))
    cells = filled = characters = 0
    for sheet in (part for part in parts.values() if b"sheetData" in part):
        found = _CELL.findall(_EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", sheet)))
        rows = max((int(row) for _, row in found), default=0)
        columns = max(map(_column_number, {letters for letters, _ in found}), default=0)
        cells, filled = cells + rows * columns, filled + len(found)
        source.check_size(0, 0, cells)
        if cells > max(limits.FREE_EMPTINESS, 10 * filled):
            raise source.error(
                f"a cell lies far outside the table, which makes it {rows:,} rows by {columns:,} columns; "
                "press Ctrl+End to find it, and delete its row"
            )
        characters += sum(lengths[at] for at in map(int, _STRING_USE.findall(sheet)) if at < len(lengths))
    if characters > limits.MAX_UNPACKED_BYTES:
        raise too_large


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters.upper(), 0)
