"""Parallel text as aligners take it: `source ||| target` lines, or two files whose lines correspond."""

from dataclasses import replace

from lexicon_app.formats.documents import Mapping, Skipped
from lexicon_app.formats.grid import Grid, numbered
from lexicon_app.formats.source import Source, clean

BARS = "|||"


def read(source: Source, mapping: Mapping) -> Grid:
    rows = [line.split(BARS) for line in source.lines]
    for row, cells in enumerate(rows):
        if len(cells) > 2:
            raise source.error(f"the line has more than one {BARS}", _line(row))
    first = next(row for row, cells in enumerate(rows) if len(cells) == 2)
    titles = [Skipped(_line(row), f"above the first {BARS}") for row in range(first) if rows[row][0].strip()]
    rows[:first] = [[""]] * first
    columns = {
        "source": [clean(cells[0]) for cells in rows],
        "target": [clean("".join(cells[1:])) for cells in rows],
    }
    return replace(_grid("Parallel lines", columns, mapping), skipped=titles)


def read_files(first: Source, second: Source, mapping: Mapping) -> Grid:
    sides = [list(map(clean, source.lines)) for source in (first, second)]
    filled = [max((number for number, line in enumerate(side, 1) if line), default=0) for side in sides]
    length = max(filled)
    # Blank lines at the end count only as far as the other file has text for them.
    present = [len(side) - (side[-1] == "") for side in sides]
    if min(present) < length:
        counts = [min(count, length) for count in present]
        raise first.error(
            f"it has {counts[0]:,} lines but {second.name} has {counts[1]:,}; "
            "parallel files need one translation for each line"
        )
    labels = numbered(clean(source.name) or "file" for source in (first, second))
    return _grid(
        "Parallel files", {label: side[:length] for label, side in zip(labels, sides, strict=True)}, mapping
    )


def _grid(title: str, columns: dict[str, list[str]], mapping: Mapping) -> Grid:
    first, second = columns
    swapped = mapping.transcription == second or mapping.translation == first
    return Grid(title, columns, _line, Mapping(second, first, "") if swapped else Mapping(first, second, ""))


def _line(row: int) -> str:
    return f"line {row + 1}"
