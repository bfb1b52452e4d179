"""Workbooks: XLSX, ODS and XLS."""

import io

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from lexicon_app.formats import zips
from lexicon_app.formats.documents import FormatError, Skipped
from lexicon_app.formats.grid import Grid
from lexicon_app.formats.sheet_sizes import check_ods, check_xlsx
from lexicon_app.formats.source import Source, clean
from lexicon_app.formats.tables import Rows, to_grid


def read_table(source: Source) -> Grid:
    """The fullest sheet, with every other that has the same columns."""
    grids, errors = {}, []
    format = zips.workbook_format(source) or "XLS"
    sheets = {name: rows for name, rows in _sheets(source, format).items() if any(map(any, rows))}
    for name, rows in sheets.items():
        try:
            grids[name] = to_grid(source, Rows(format, rows, range(1, len(rows) + 1), f"sheet “{name}”, row"))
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
        format,
        {name: [cell for grid in same for cell in grid.columns[name]] for name in main.columns},
        lambda row: rows_of[row][0].place(rows_of[row][1]),
        skipped=[note for grid in same for note in grid.skipped] + skipped,
        doubts=main.doubts,
    )


def _sheets(source: Source, format: str) -> dict[str, list[list[str]]]:
    try:
        if format == "XLS":
            return _old_sheets(source)
        (check_xlsx if format == "XLSX" else check_ods)(source)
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


def _old_sheets(source: Source) -> dict[str, list[list[str]]]:
    """By xlrd, which unlike calamine leaves empty rows empty."""
    import xlrd

    if "Workbook".encode("utf-16-le") not in source.data and "Book".encode("utf-16-le") not in source.data:
        raise source.error("this is an old Word file, or has a password; save it as plain text or XLSX")
    book = xlrd.open_workbook(file_contents=source.data, ragged_rows=True, logfile=io.StringIO())
    return {
        clean(sheet.name): [list(map(_text, sheet.row_values(row))) for row in range(sheet.nrows)]
        for sheet in book.sheets()
        if not sheet.visibility
    }


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    return [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).strip()
