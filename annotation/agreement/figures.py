"""How far a project's speakers agree."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from annotation.agreement import statistics
from annotation.agreement.statistics import Estimate
from annotation.models import Judgment, Session, Speaker
from lexicon_app.models import Project
from lexicon_app.models.entries import STATUS_OF

CATEGORIES = list(STATUS_OF)
TITLES = {
    "raw_agreement": "Raw agreement",
    "cohen_kappa": "Cohen’s kappa",
    "fleiss_kappa": "Fleiss’ kappa",
    "krippendorff_alpha": "Krippendorff’s alpha",
    "gwet_ac1": "Gwet’s AC1",
}


@dataclass(frozen=True)
class Pair:
    first: Speaker
    second: Speaker
    confusion: list[list[int]]  # the first's verdicts down, the second's across
    raw_agreement: Estimate
    cohen_kappa: Estimate
    gwet_ac1: Estimate

    @property
    def confusion_rows(self) -> list[tuple[str, list[int]]]:
        return list(zip(CATEGORIES, self.confusion, strict=True))


@dataclass(frozen=True)
class Agreement:
    judged: int
    raw_agreement: Estimate
    fleiss_kappa: Estimate
    krippendorff_alpha: Estimate
    gwet_ac1: Estimate
    pairs: list[Pair]

    categories = CATEGORIES


def figures(source: Agreement | Pair) -> list[tuple[str, Estimate]]:
    return [(title, getattr(source, name)) for name, title in TITLES.items() if hasattr(source, name)]


def agreement(project: Project, session: Session | None = None, *, at_closing: bool = False) -> Agreement:
    """With `at_closing`, the session's snapshot.

    Judgments are append-only and late ones are flagged, so a snapshot is read from them and not stored:
    nothing that comes later changes it, except a withdrawal, which must.
    """
    judgments = Judgment.objects.visible(project).filter(session__group=False)
    votes = (judgments.filter(session=session) if session else judgments).votes(at_closing=at_closing)
    shared = [verdicts for verdicts in votes.values() if len(verdicts) > 1]
    tallies = [list(map(list(verdicts.values()).count, CATEGORIES)) for verdicts in shared]
    counts = np.array(tallies).reshape(-1, len(CATEGORIES))
    speakers = project.speakers.in_bulk()
    return Agreement(
        judged=len(votes),
        raw_agreement=statistics.raw_agreement(counts),
        fleiss_kappa=statistics.fleiss_kappa(counts),
        krippendorff_alpha=statistics.krippendorff_alpha(counts),
        gwet_ac1=statistics.gwet_ac1(counts),
        pairs=[
            _pair(speakers[first], speakers[second], table)
            for (first, second), table in sorted(_confusion_tables(shared).items())
        ],
    )


def _confusion_tables(shared: list[dict[int, str]]) -> dict[tuple[int, int], np.ndarray]:
    cells = Counter(cell for verdicts in shared for cell in combinations(sorted(verdicts.items()), 2))
    tables: dict[tuple[int, int], np.ndarray] = {}
    for ((first, row), (second, column)), count in cells.items():
        table = tables.setdefault((first, second), np.zeros((len(CATEGORIES),) * 2, dtype=int))
        table[CATEGORIES.index(row), CATEGORIES.index(column)] = count
    return tables


def _pair(first: Speaker, second: Speaker, table: np.ndarray) -> Pair:
    counts = statistics.counts_of(table)
    return Pair(
        first,
        second,
        table.tolist(),
        raw_agreement=statistics.raw_agreement(counts),
        cohen_kappa=statistics.cohen_kappa(table),
        gwet_ac1=statistics.gwet_ac1(counts),
    )
