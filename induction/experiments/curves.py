"""The bars and lines of a comparison's charts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from induction.experiments.measures import FRACTIONS
from induction.experiments.plans import ORACLE, Plan

Point = TypeVar("Point")
Lines = dict[str, list[tuple[float, float]]]
Results = Sequence[tuple[Plan, Mapping[str, float]]]

_MOST_POINTS = 300
_BARS = {
    "boundary_f": "Cuts in the right place",
    "token_f": "Whole words",
    "type_f": "The list of different words",
    "aer": "Wrong and missing links",
}


class Bar(NamedTuple):
    name: str
    percent: float
    baseline: bool  # it is given the reference words


class Bars(NamedTuple):
    title: str
    note: str
    bars: list[Bar]


class Figure(NamedTuple):
    title: str
    lines: Lines
    x_title: str
    y_title: str
    percent: bool = True


def model_bars(results: Results) -> Iterator[Bars]:
    """Each measure by model, at the largest size and lowest error rate, so that the bars are of one task."""
    scored = [(plan, scores) for plan, scores in results if "boundary_f" in scores]
    if not scored:
        return
    lowest = min(plan.error_rate for plan, _ in scored)
    largest = _largest(plan for plan, _ in scored if plan.error_rate == lowest)
    shown = [(plan, scores) for plan, scores in scored if (plan.size, plan.error_rate) == (largest, lowest)]
    read, size = (max(scores.get(name, 0) for _, scores in shown) for name in ("sentences", "scored"))
    task = f"{size:,.0f} scored sentences of {read:,.0f}" if 0 < size < read else f"{read:,.0f} sentences"
    if lowest:
        task += f" with {100 * lowest:.3g}% errors"
    for name, meaning in _BARS.items():
        links = name == "aer"
        bars = [
            Bar(plan.contender, 100 * scores[name], plan.contender == ORACLE)
            for plan, scores in shown
            if name in scores and (links or plan.contender != ORACLE)  # whose words are right by definition
        ]
        note = f"{meaning}, from {task}. {'Lower' if links else 'Higher'} is better."
        if links and (diagonal := shown[0][1].get("diagonal_aer")) is not None:
            bars.append(Bar("diagonal", 100 * diagonal, True))
            note += " The diagonal links the reference words in order, with no model."
        if bars:
            yield Bars(FRACTIONS[name], note, bars)


def score_figures(results: Results) -> Iterator[Figure]:
    """Boundary F by size at the lowest error rate, and by error rate at the largest size."""
    scored = [
        (plan, scores) for plan, scores in results if "boundary_f" in scores and plan.contender != ORACLE
    ]
    if not scored:
        return
    lowest = min(plan.error_rate for plan, _ in scored)
    largest = _largest(plan for plan, _ in scored)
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


def _largest(plans: Iterable[Plan]) -> int | None:
    return max((plan.size for plan in plans), key=lambda size: size or float("inf"))
