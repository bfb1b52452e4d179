"""CSV, TSV and plain lines, with or without a spreadsheet's quoting."""

import csv
import re
from collections import Counter
from collections.abc import Iterable

from lexicon_app.formats import limits
from lexicon_app.formats.grid import Grid
from lexicon_app.formats.header import names_columns
from lexicon_app.formats.source import Source
from lexicon_app.formats.tables import Rows, to_grid

FORMATS = {"\t": "TSV", ";": "CSV", ",": "CSV", "|": "CSV", "": "Plain text"}
_HINT = re.compile(r'"?sep=([\t;,|])"?\s*')


def read_table(source: Source) -> Grid:
    return to_grid(source, _split(source))


def _split(source: Source) -> Rows:
    lines = source.lines
    # Twice as many, since a quoted cell may run over several lines.
    if len(lines) - lines.count("") > 2 * (most := source.preferences.most_sentences):
        raise source.error(f"a text can have {most:,} sentences; split it into several")
    if hint := _HINT.fullmatch(lines[0]):
        separator, lines = hint[1], ["", *lines[1:]]
    else:
        separator = separator_of(source)
    if not separator:
        return _single_column(source)
    source.check_size(0, 0, source.text.count(separator))
    if '"' in source.text and (quoted := _quoted(source, lines, separator)):
        return quoted
    return Rows(FORMATS[separator], [line.split(separator) for line in lines], range(1, len(lines) + 1))


def separator_of(source: Source) -> str:
    sample = [line[:5000] for line in source.lines[:300] if line.strip()]
    tables = {mark: list(csv.reader(sample[:20], delimiter=mark)) for mark in FORMATS if mark}
    headed = {mark: max(map(names_columns, rows), default=0) for mark, rows in tables.items()}
    if max(headed.values()) >= 2:
        return max(headed, key=headed.__getitem__)
    tabbed = sum("\t" in line.strip() for line in sample)
    if 4 * tabbed > len(sample):
        return "\t"
    regularity = {mark: _regularity(sample, mark) for mark in ";,|"}
    best = max(regularity, key=regularity.__getitem__)
    if regularity[best] >= 0.5 and source.name.lower().endswith(".csv"):
        return best
    # Prose has commas too, but with a space after them, and not the same number on every line.
    tight = sum(bool(re.search(rf"[{best}]\S", line)) for line in sample)
    return best if regularity[best] >= 0.8 and 2 * tight > len(sample) else "\t" if tabbed else ""


def _regularity(sample: list[str], separator: str) -> float:
    """The share of rows that have the commonest width above one."""
    try:
        widths = Counter(map(len, csv.reader(sample, delimiter=separator, skipinitialspace=True)))
    except csv.Error:
        return 0.0
    return max((count for width, count in widths.items() if width > 1), default=0) / max(widths.total(), 1)


def _single_column(source: Source) -> Rows:
    lines = source.lines
    if source.name.lower().endswith(".csv") and (quoted := _quoted(source, lines, "\t")):
        return quoted._replace(format=FORMATS[""])
    return Rows(FORMATS[""], [[line] for line in lines], range(1, len(lines) + 1))


def _quoted(source: Source, lines: list[str], separator: str) -> Rows | None:
    """The rows as a spreadsheet means them; None for a TSV whose quote marks are just text."""
    # Spaces after a closing quote are harmless, but a strict reader refuses them.
    padded = separator != "\t" and re.search(rf'" +([{separator}]|$)', source.text, re.MULTILINE)
    reader = csv.reader(
        (line + "\n" for line in lines),
        delimiter=separator,
        strict=not padded,
        skipinitialspace=separator != "\t",
    )
    cells, numbers = [], [1]
    try:
        for row in reader:
            cells.append(row)
            numbers.append(reader.line_num + 1)
    except csv.Error as error:
        if separator == "\t":
            return None
        cause = (
            f"a cell has over {limits.MAX_CELL_LENGTH:,} characters, or an unclosed quotation mark"
            if "limit" in str(error)
            else "a cell opens with a quotation mark and does not end with one"
        )
        raise source.error(cause, f"line {numbers[-1]}") from None
    if separator == "\t" and not _saved_with_quotes(lines, cells):
        return None
    return Rows(FORMATS[separator], cells, numbers)


def _saved_with_quotes(lines: list[str], rows: list[list[str]]) -> bool:
    width = max(map(len, rows), default=0)
    if any("\t" in cell and ("\n" in cell or len(row) < width) for row in rows for cell in row):
        return False  # two stray quote marks have swallowed the cells between them
    if len(rows) != len(lines):
        return True
    filled = [line for line in lines if line.strip()]
    pairs = zip(lines, rows, strict=True)
    return all('"' in line for line in filled[1:]) or any(_needed_quotes(*pair) for pair in pairs)


def _needed_quotes(line: str, row: Iterable[str]) -> bool:
    return any(re.search('["\t,;]', cell) and '"' + cell.replace('"', '""') + '"' in line for cell in row)
