"""How good a run's ranking is, by what speakers said of its entries."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from annotation.agreement.statistics import Estimate, proportion
from annotation.models import Judgment, JudgmentQuerySet, Reason, Verdict
from lexicon_app.models import Entry, Run
from lexicon_app.models.entries import STATUS_OF

_VERDICT_OF = {status: verdict for verdict, status in STATUS_OF.items()}
_LEANING = 0.08  # as when the last sixth of the top k is unjudged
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
        return abs(self.mean_rank / (self.k + 1) - 0.5) <= max(by_chance, _LEANING)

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


@dataclass(frozen=True)
class Precision:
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


def most_judged(run: Run) -> str:
    """A run ranks senses and pairs apart, and a session on one leaves gaps in the other."""
    return max(RANKINGS, key=lambda ranking: _judged(run, ranking).count())


def precision_by_rank(run: Run, ranking: str = "pairs") -> Precision:
    """An entry counts by its status. One still in dispute counts by the share of its verdicts.

    Only the very pair that the run proposed counts, and never a correction of it.
    """
    judged = _judged(run, ranking)
    seen = Q(entry__in=Run.seen.through.objects.filter(run=run).values("entry"))
    rows = list(judged.exclude(seen).order_by("rank").values_list("rank", "entry", "entry__status"))
    disputes = _judgments(run, judged, Entry.Status.DISPUTED).votes()
    points, correct, acceptable, ranks = [], 0.0, 0.0, 0
    for count, (rank, entry, status) in enumerate(rows, 1):
        verdicts = list(disputes[entry].values()) if entry in disputes else [_VERDICT_OF.get(status, "")]
        correct += verdicts.count(Verdict.CORRECT) / len(verdicts)
        acceptable += 1 - verdicts.count(Verdict.INCORRECT) / len(verdicts)
        ranks += rank
        points.append(Point(rank, count, correct, acceptable, ranks / count))
    rejected = {entry for _, entry, status in rows if status == Entry.Status.REJECTED}
    disputed = (
        judged.exclude(seen).filter(entry__status=Entry.Status.DISPUTED, entry__replaced_by=None).count()
    )
    well_segmented = _well_segmented(_judgments(run, judged, Entry.Status.REJECTED), rejected)
    return Precision(points, disputed, len(rejected), well_segmented, judged.filter(seen).count())


def _judged(run: Run, ranking: str) -> QuerySet[Any]:
    ranked = run.senses if ranking == "senses" else run.proposals
    return ranked.filter(entry__withdrawn=False).exclude(entry__status=Entry.Status.UNJUDGED)


def _judgments(run: Run, judged: QuerySet[Any], status: str) -> JudgmentQuerySet:
    proposed = judged.values("entry")
    return Judgment.objects.visible(run.project).filter(entry__in=proposed, entry__status=status)


def _well_segmented(judgments: JudgmentQuerySet, rejected: set[int]) -> Estimate:
    """By a majority of those who said. "Cut in the wrong place" is a no, and silence is no answer."""
    said = judgments.filter(Q(real_word__isnull=False) | Q(reason=Reason.WRONG_CUT)).standing()
    rows = said.order_by("-late", "id").values_list("entry", "speaker", "real_word")
    answers = {(entry, speaker): real for entry, speaker, real in rows if entry in rejected}
    margins: Counter[int] = Counter()
    for (entry, _), real in answers.items():
        margins[entry] += 1 if real else -1
    decided = [margin > 0 for margin in margins.values() if margin]
    if not decided:
        return Estimate(0, why="No speaker has said whether the form of an incorrect entry is a real word.")
    return proportion(sum(decided), len(decided))
