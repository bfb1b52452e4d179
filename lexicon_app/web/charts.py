"""The geometry of a line chart, for `parts/chart.html` to draw as SVG."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

WIDTH, HEIGHT = 640, 300
LEFT, RIGHT, TOP, BOTTOM = 58, 18, 14, 48
DASH, DASH_PERIOD = 4, 14

Points = Sequence[tuple[float, float]]


def line_chart(
    lines: Mapping[str, Points], *, x_title: str, y_title: str, percent: bool = False
) -> dict[str, Any]:
    """With `percent`, y is a fraction on an axis from 0 to 100%."""
    points = [point for line in lines.values() for point in line]
    x_ticks = _ticks(0, max((x for x, _ in points), default=1))
    ys = [y for _, y in points] or [0]
    y_ticks = _ticks(0, 1) if percent else _ticks(min(ys), max(ys))

    def across(x: float) -> str:
        return f"{LEFT + (WIDTH - LEFT - RIGHT) * x / x_ticks[-1]:.1f}"

    def down(y: float) -> str:
        return f"{TOP + (HEIGHT - TOP - BOTTOM) * (y_ticks[-1] - y) / (y_ticks[-1] - y_ticks[0]):.1f}"

    placed = {name: [f"{across(x)},{down(y)}" for x, y in line] for name, line in lines.items()}
    return {
        "x_title": x_title,
        "y_title": y_title,
        "x_ticks": [(across(x), _label(x)) for x in x_ticks],
        "y_ticks": [(down(y), f"{y:.0%}" if percent else _label(y)) for y in y_ticks],
        "lines": list(zip(placed, map(" ".join, placed.values()), _dashes(placed.values()), strict=True)),
    }


def _dashes(lines: Iterable[list[str]]) -> Iterator[str]:
    """A line that runs over earlier ones has gaps, the wider the more of them it would hide."""
    drawn: list[set[tuple[str, str]]] = []
    for line in lines:
        segments = set(pairwise(line))
        covered = sum(not segments.isdisjoint(earlier) for earlier in drawn)
        yield f"{DASH} {covered * DASH_PERIOD - DASH}" if covered else "none"
        drawn.append(segments)


def _ticks(low: float, high: float) -> list[float]:
    """About five round numbers that enclose the range."""
    high = high if high > low else low + 1
    magnitude = 10 ** math.floor(math.log10((high - low) / 5))
    step = next(magnitude * size for size in (1, 2, 5, 10) if (high - low) / (magnitude * size) <= 6)
    return [step * tick for tick in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _label(value: float) -> str:
    if abs(value) >= 1e6:
        return f"{value / 1e6:g}M"
    return f"{value / 1e3:g}k" if abs(value) >= 1e4 else f"{value:g}"
