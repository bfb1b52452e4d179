"""ELAN's tab-delimited exports, which have a column for each tier or a row for each annotation."""

from collections import defaultdict
from collections.abc import Sequence

from lexicon_app.formats import names, tables, times
from lexicon_app.formats.documents import Skipped
from lexicon_app.formats.grid import Grid
from lexicon_app.formats.tiers import Span, Tier


def from_columns(grid: Grid) -> list[Tier]:
    """Once the times are known. A table of several recordings has no one line of time."""
    texts = {name: cells for name, cells in grid.columns.items() if name not in grid.bookkeeping}
    exported = any(names.words(name) >= {"begin", "time"} for name in grid.columns)
    several = len(set(grid.recordings)) > 1 or len(set(texts.get("File", ()))) > 1
    timed = grid.starts and grid.ends and times.are_ordered(list(grid.starts), list(grid.ends))
    if not timed or several or any(grid.speakers) or not (exported or any("@" in name for name in texts)):
        return []
    _report_untimed(grid, grid.starts, grid.ends)
    return [
        Tier(name, _spans(list(zip(cells, grid.starts, grid.ends, strict=True))))
        for name, cells in texts.items()
        if not names.words(name) & {"time", "duration", "file"}
    ]


def from_rows(grid: Grid) -> list[Tier]:
    """With no header: the tier, perhaps its participant, times in one or more ways, and the text."""
    columns = list(grid.columns.values())
    if not tables.is_headerless(grid):
        return []
    timed = [at for at, cells in enumerate(columns) if _are_times(cells[:50])]
    if len(timed) < 2 or timed[0] not in (1, 2) or timed[-1] != len(columns) - 2:
        return []
    if 2 * len(set(columns[0])) > len(columns[0]):
        return []
    # The start may stand in several forms, before the end does.
    starts = times.from_column(columns[timed[0]])
    later = (times.from_column(columns[at]) for at in timed[1:])
    ends = next((ends for ends in later if ends != starts and times.are_ordered(starts, ends)), None)
    if not ends:
        return []
    _report_untimed(grid, starts, ends)
    rows = defaultdict(list)
    people = columns[1] if timed[0] == 2 else [""] * len(starts)
    for name, person, *annotation in zip(columns[0], people, columns[-1], starts, ends, strict=True):
        rows[name or "unnamed", person].append(tuple(annotation))
    return [Tier(name, _spans(found), person) for (name, person), found in rows.items()]


def _are_times(cells: list[str]) -> bool:
    return sum(times.from_text(cell) is not None for cell in cells) > 0.6 * len(cells)


def _report_untimed(grid: Grid, starts: Sequence[int | None], ends: Sequence[int | None]) -> None:
    """Tiers pair by time, so such a row cannot be placed."""
    untimed = [grid.place(row) for row, pair in enumerate(zip(starts, ends, strict=True)) if None in pair]
    notes = dict(grid.skipped) | dict.fromkeys(untimed, "no start or end time")
    grid.skipped = list(map(Skipped._make, notes.items()))


def _spans(rows: list[tuple]) -> list[Span]:
    """ELAN repeats a sentence on the row of each of its words."""
    spans: list[Span] = []
    for text, start, end in sorted(
        (row for row in rows if row[0] and None not in row), key=lambda row: row[1]
    ):
        if spans and " " in text and spans[-1].text == text and start <= spans[-1].end:
            spans[-1].end = max(spans[-1].end, end)
        else:
            spans.append(Span(text, start, end))
    return spans
