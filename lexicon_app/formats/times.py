"""Times as files write them, in milliseconds."""

import re

_CLOCK = re.compile(r"(?:(?:(\d{1,4}):)?(\d{1,4}):)?(\d{1,10}(?:[.,]\d*)?)", re.ASCII)
_LATEST_MS = 2**31 - 1  # 24 days, and the most that every database's integer holds


def from_text(text: str | None, unit_ms: int = 1000) -> int | None:
    """Read `12.5` or `0:00:12.5`; anything else is no time."""
    if not (match := _CLOCK.fullmatch((text or "").strip())):
        return None
    hours, minutes, rest = (float(part.replace(",", ".")) for part in match.groups("0"))
    return in_range((hours * 60 + minutes) * 60_000 + rest * unit_ms)


def in_range(ms: float) -> int | None:
    return round(ms) if 0 <= ms <= _LATEST_MS else None
