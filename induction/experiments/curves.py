"""The lines of a comparison's charts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from induction.experiments.measures import FRACTIONS
from induction.experiments.plans import ORACLE, Plan

Point = TypeVar("Point")
Lines = dict[str, list[tuple[float, float]]]

_MOST_POINTS = 300


class Figure(NamedTuple):
    title: str
    lines: Lines
    x_title: str
    y_title: str
    percent: bool = True


def score_figures(results: Sequence[tuple[Plan, Mapping[str, float]]]) -> Iterator[Figure]:
    """Boundary F by size at the lowest error rate, and by error rate at the largest size."""
    scored = [
        (plan, scores) for plan, scores in results if "boundary_f" in scores and plan.contender != ORACLE
    ]
    if not scored:
        return
    lowest = min(plan.error_rate for plan, _ in scored)
    largest = max((plan.size for plan, _ in scored), key=lambda size: size or float("inf"))
    by_size: Lines = defaultdict(list)
    by_rate: Lines = defaultdict(list)
    for plan, scores in scored:
        if plan.error_rate == lowest:
            by_size[plan.contender].append((scores["sentences"], scores["boundary_f"]))
        if plan.size == largest:
            by_rate[plan.contender].append((100 * plan.error_rate, scores["boundary_f"]))
    for title, lines, axis in [
        ("More sentences", by_size, "Sentences"),
        ("Recognition errors", by_rate, "Simulated errors (%)"),
    ]:
        if any(len(line) > 1 for line in lines.values()):
            yield Figure(title, dict(lines), axis, FRACTIONS["boundary_f"])


def precision_figures(curves: Sequence[tuple[Plan, Sequence[tuple[float, float]]]]) -> Iterator[Figure]:
    """One model's sizes share a figure. Several models have a figure for each size."""
    several = len({plan.contender for plan, _ in curves}) > 1
    groups: dict[int | None, Lines] = defaultdict(dict)
    for plan, points in curves:
        if len(points) > 1:
            groups[plan.size if several else None][plan.label] = thinned(points)
    for size, lines in groups.items():
        title = f"Precision by rank, from {size:,} sentences" if size else "Precision by rank"
        yield Figure(title, lines, "Rank (k)", "Precision at k")


def convergence_figure(plan: Plan, trace: Sequence[float]) -> Figure:
    lines: Lines = {plan.contender: thinned([*enumerate(trace, 1)])}
    return Figure(f"Convergence of {plan.label}", lines, "Sweep", "Log-likelihood", percent=False)


def thinned(points: Sequence[Point]) -> list[Point]:
    return [*points[: -1 : len(points) // _MOST_POINTS + 1], *points[-1:]]
