"""Times as files write them, in milliseconds."""

import re

_CLOCK = re.compile(
    r"(?:(?:(\d{1,4}):)?(\d{1,4}):)?((?:\d{1,10}(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?)", re.ASCII
)
_GROUPED = re.compile(r"\d{1,3}(?:[., ']\d{3})*", re.ASCII)
_LATEST_MS = 2**31 - 1  # 24 days, and the most that every database's integer holds


def from_text(text: str | None, unit_ms: int = 1000) -> int | None:
    """Read `12.5`, `1.25E+01` or `0:00:12.5`; anything else is no time."""
    if text and len(text) < 10 and text.isdecimal():
        return in_range(int(text) * unit_ms)
    if not (match := _CLOCK.fullmatch((text or "").strip())):
        return None
    hours, minutes, rest = (float(part.replace(",", ".")) for part in match.groups("0"))
    return in_range((hours * 60 + minutes) * 60_000 + rest * unit_ms)


def in_unit(cells: list[str], unit_ms: int) -> list[int | None]:
    """A spreadsheet may group the thousands of milliseconds, and then does so in the whole column."""
    if unit_ms == 1 and all(_GROUPED.fullmatch(cell) for cell in cells if cell[:1].isdecimal()):
        cells = [re.sub(r"\D", "", cell) if _GROUPED.fullmatch(cell) else cell for cell in cells]
    return [from_text(cell, unit_ms) for cell in cells]


def from_column(cells: list[str]) -> list[int | None]:
    """With no header to give the unit, large whole numbers are milliseconds."""
    whole = not any("." in cell or "," in cell for cell in cells) and any(
        len(c) > 3 and c.isdecimal() for c in cells
    )
    return [from_text(cell, 1 if whole else 1000) for cell in cells]


def are_ordered(starts: list[int | None], ends: list[int | None]) -> bool:
    """Whether these are starts and ends, but for a few rows with no time, such as a note or a total."""
    pairs = [
        (start, end) for start, end in zip(starts, ends, strict=True) if start is not None and end is not None
    ]
    return len(pairs) > 0.6 * len(starts) and all(start <= end for start, end in pairs)


def in_range(ms: float) -> int | None:
    return round(ms) if 0 <= ms <= _LATEST_MS else None
