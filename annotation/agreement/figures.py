"""How far a project's speakers agree."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from annotation.agreement import statistics
from annotation.agreement.statistics import Estimate
from annotation.models import Judgment, Session, Speaker
from lexicon_app.models import Project
from lexicon_app.models.entries import STATUS_OF

CATEGORIES = list(STATUS_OF)
_BLOCK = 1000  # entries
TITLES = {
    "raw_agreement": "Raw agreement",
    "cohen_kappa": "Cohen’s kappa",
    "fleiss_kappa": "Fleiss’ kappa",
    "krippendorff_alpha": "Krippendorff’s alpha",
    "gwet_ac1": "Gwet’s AC1",
}


@dataclass(frozen=True)
class Pair:
    """Its figures are worked out when they are read, since 100 speakers make 4,950 pairs."""

    first: Speaker
    second: Speaker
    confusion: list[list[int]]  # the first's verdicts down, the second's across

    @property
    def raw_agreement(self) -> Estimate:
        return statistics.pair_agreement(self.confusion)

    @property
    def cohen_kappa(self) -> Estimate:
        return statistics.cohen_kappa(self.confusion)

    @property
    def gwet_ac1(self) -> Estimate:
        return statistics.pair_ac1(self.confusion)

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
    return [(title, found) for name, title in TITLES.items() if (found := getattr(source, name, None))]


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
    return Agreement(
        judged=len(votes),
        raw_agreement=statistics.raw_agreement(counts),
        fleiss_kappa=statistics.fleiss_kappa(counts),
        krippendorff_alpha=statistics.krippendorff_alpha(counts),
        gwet_ac1=statistics.gwet_ac1(counts),
        pairs=_pairs(list(project.speakers.filter(withdrawn=False).order_by("pk")), shared),
    )


def _pairs(speakers: list[Speaker], shared: list[dict[int, str]]) -> list[Pair]:
    """Those who judged some entry in common."""
    tables = _confusion_tables([speaker.pk for speaker in speakers], shared)
    firsts, seconds = np.triu(tables.any(axis=(2, 3)), 1).nonzero()
    return [
        Pair(speakers[first], speakers[second], table)
        for first, second, table in zip(firsts, seconds, tables[firsts, seconds].tolist(), strict=True)
    ]


def _confusion_tables(speakers: list[int], shared: list[dict[int, str]]) -> np.ndarray:
    """Indexed by two speakers' places, then by their verdicts."""
    columns = {said: place for place, said in enumerate(product(speakers, CATEGORIES))}
    together = np.zeros((len(columns), len(columns)))
    for start in range(0, len(shared), _BLOCK):
        block = shared[start : start + _BLOCK]
        given = np.zeros((len(block), len(columns)))
        for row, verdicts in zip(given, block, strict=True):
            row[[columns[said] for said in verdicts.items() if said in columns]] = 1
        together += given.T @ given
    shape = len(speakers), len(CATEGORIES)
    return together.astype(int).reshape(*shape, *shape).swapaxes(1, 2)
