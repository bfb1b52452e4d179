"""How good a run's ranking is, by what speakers said of its entries."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Case, F, Q, QuerySet, When

from annotation.agreement.statistics import Estimate, proportion
from annotation.models import Judgment, JudgmentQuerySet, Reason, Verdict
from lexicon_app.models import Entry, Run
from lexicon_app.models.entries import STATUS_OF

_VERDICT_OF = {status: verdict for verdict, status in STATUS_OF.items()}
_LEANING = 0.08  # as when the last sixth of the top k is unjudged
_FEWEST = 10  # a handful lie evenly wherever they are
_ENOUGH = 30  # Kish's effective sample size, at which the standard error is at most 9 points
RANKINGS = {"senses": "Senses, as in the lexicon", "pairs": "Ranked pairs, as in the papers"}
_MILESTONES = [size * 10**power for power in range(1, 6) for size in (1, 2, 5)]


class Point(NamedTuple):
    """The top k entries. Precision is over the judged ones; the bounds allow for the rest."""

    k: int
    judged: int
    correct: float
    acceptable: float  # correct or ambiguous
    mean_rank: float  # of the judged ones

    @property
    def representative(self) -> bool:
        """Whether the judged ones lie evenly enough over the top k to stand for it. The top is better."""
        by_chance = (3 * self.judged) ** -0.5  # two standard errors, were they drawn at random
        even = abs(self.mean_rank / (self.k + 1) - 0.5) <= max(by_chance, _LEANING)
        return even and self.judged >= min(_FEWEST, self.k / 2)

    @property
    def unjudged(self) -> int:
        return self.k - self.judged

    @property
    def strict(self) -> float:
        return self.correct / self.judged

    @property
    def lenient(self) -> float:
        return self.acceptable / self.judged

    @property
    def at_least(self) -> float:
        return self.correct / self.k

    @property
    def at_most(self) -> float:
        return (self.correct + self.unjudged) / self.k


class Judged(NamedTuple):
    rank: int
    correct: float
    acceptable: float
    asked: bool  # of speakers, and not only picked out by a linguist


@dataclass(frozen=True)
class Precision:
    entries: list[Judged]
    points: list[Point]  # one at each judged rank
    disputed: int
    incorrect: int
    well_segmented: Estimate  # of the incorrect entries whose form a speaker was asked about
    seen: int  # entries left out because they were judged before the run, which learnt from that

    @property
    def milestones(self) -> list[Point]:
        """At round values of k, and at the last judged rank."""
        if not self.points:
            return []
        first, last = self.points[0], self.points[-1]
        return [self.at(k) for k in _MILESTONES if first.k <= k < last.k] + [last]

    def at(self, k: int) -> Point:
        return next(point for point in reversed(self.points) if point.k <= k)._replace(k=k)

    def weighted(self, k: int) -> tuple[float, float] | None:
        """Strict and lenient, with each unjudged rank counted as the nearest that speakers judged.

        This joins a session on the top to a sample of the rest. None if a few verdicts would decide it.
        """
        top = self._table[self._table[:, 0] <= k]
        ranks, asked = top[:, 0], top[:, 3].nonzero()[0]
        if not len(asked):
            return None
        halfway = (ranks[asked][:-1] + ranks[asked][1:]) / 2
        reach = np.concatenate([[0], halfway // 1, [k]])
        weights = np.ones(len(top))
        weights[asked] += np.diff(reach - np.searchsorted(ranks, reach, side="right"))
        if weights.sum() ** 2 < _ENOUGH * (weights**2).sum():
            return None
        strict, lenient = np.average(top[:, 1:3], axis=0, weights=weights)
        return strict, lenient

    def estimate(self, point: Point) -> tuple[float, float] | None:
        """Strict and lenient for the whole top k, as every page and download gives them."""
        return (point.strict, point.lenient) if point.representative else self.weighted(point.k)

    @property
    def rows(self) -> list[tuple[Point, tuple[float, float] | None]]:
        return [(point, self.estimate(point)) for point in self.milestones]

    @cached_property
    def _table(self) -> np.ndarray:
        return np.array(self.entries, dtype=float).reshape(-1, len(Judged._fields))


def most_judged(run: Run) -> str:
    """A run ranks senses and pairs apart, and a session on one leaves gaps in the other."""
    return max(RANKINGS, key=lambda ranking: _judged(run, ranking).count())


def precision_by_rank(run: Run, ranking: str = "pairs", *, blind: bool = False) -> Precision:
    """An entry counts by its status. One still in dispute counts by the share of its verdicts.

    Only the very pair that the run proposed counts, and never a correction of it. If `blind`, a linguist's
    decision counts only where it settles the speakers' dispute, since a linguist sees the models' lists.
    """
    judged = _judged(run, ranking, blind=blind)
    seen = Q(entry__in=Run.seen.through.objects.filter(run=run).values("entry"))
    columns = "rank", "entry", "status", "entry__speakers_status"
    rows = list(judged.exclude(seen).order_by("rank").values_list(*columns))
    disputes = _judgments(run, judged, Entry.Status.DISPUTED).votes()
    entries, points, correct, acceptable, ranks = [], [], 0.0, 0.0, 0
    for count, (rank, entry, status, theirs) in enumerate(rows, 1):
        verdicts = list(disputes[entry].values()) if entry in disputes else [_VERDICT_OF.get(status, "")]
        right, wrong = (verdicts.count(each) / len(verdicts) for each in (Verdict.CORRECT, Verdict.INCORRECT))
        entries.append(Judged(rank, right, 1 - wrong, theirs != Entry.Status.UNJUDGED))
        correct += right
        acceptable += 1 - wrong
        ranks += rank
        points.append(Point(rank, count, correct, acceptable, ranks / count))
    rejected = {entry for _, entry, status, _ in rows if status == Entry.Status.REJECTED}
    disputed = judged.exclude(seen).filter(status=Entry.Status.DISPUTED, entry__replaced_by=None).count()
    well_segmented = _well_segmented(_judgments(run, judged, Entry.Status.REJECTED), rejected)
    return Precision(entries, points, disputed, len(rejected), well_segmented, judged.filter(seen).count())


def _judged(run: Run, ranking: str, *, blind: bool = False) -> QuerySet[Any]:
    """With the `status` that counts."""
    ranked: Any = run.senses if ranking == "senses" else run.proposals
    settled = When(entry__speakers_status=Entry.Status.DISPUTED, then="entry__status")
    status = Case(settled, default="entry__speakers_status") if blind else F("entry__status")
    return ranked.filter(entry__withdrawn=False).annotate(status=status).exclude(status=Entry.Status.UNJUDGED)


def _judgments(run: Run, judged: QuerySet[Any], status: str) -> JudgmentQuerySet:
    return Judgment.objects.visible(run.project).filter(
        entry__in=judged.filter(status=status).values("entry")
    )


def _well_segmented(judgments: JudgmentQuerySet, rejected: set[int]) -> Estimate:
    """By a majority of those who said. "Cut in the wrong place" is a no, and silence is no answer."""
    said = judgments.filter(Q(real_word__isnull=False) | Q(reason=Reason.WRONG_CUT)).standing()
    margins: Counter[int] = Counter()
    for (entry, _), real in said.latest_of("real_word").items():
        if entry in rejected:
            margins[entry] += 1 if real else -1
    decided = [margin > 0 for margin in margins.values() if margin]
    if not decided:
        return Estimate(0, why="No speaker has said whether the form of an incorrect entry is a real word.")
    return proportion(sum(decided), len(decided))
