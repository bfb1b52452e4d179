"""The current run's confidences, corrected by the judgments so far."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from django.db.models import Count, QuerySet

from induction.calibration import Calibration, calibrate
from lexicon_app.models import Entry, Lexeme, Project, Run, Sense
from lexicon_app.models.entries import CURRENT
from lexicon_app.storage.cache import cached

Status = Entry.Status
Rated = TypeVar("Rated", Entry, Lexeme, Sense)
_ENOUGH = 20  # verdicts to go by, half of them as far down as the estimate reaches
_MOST_FITTED = 4000  # two parameters are settled long before this


class Outlook(NamedTuple):
    calibration: Calibration
    judged: int  # confirmed or rejected since the run, which is what the calibration rests on
    confirmed: int
    unjudged: int
    good_left: int  # among the unjudged that no word list has
    informed: bool  # whether that rests on verdicts, and not mostly on the model's own hope


def outlook(project: Project) -> Outlook:
    """In ranked pairs."""

    def compute() -> Outlook:
        entries = project.entries.filter(CURRENT)
        return _outlook(entries, entries.filter(pk__in=_seen(project).values("entry")))

    return cached(project, "outlook", compute, until="stamp")


def lexeme_outlook(project: Project) -> Outlook:
    def compute() -> Outlook:
        lexemes = project.lexemes.filter(shown=True)
        return _outlook(
            lexemes,
            lexemes.filter(
                pk__in=_seen(project).filter(entry__withdrawn=False).values("entry__sense__lexeme")
            ),
        )

    return cached(project, "lexeme-outlook", compute, until="stamp")


def confirmed_by_speakers(project: Project) -> int:
    """How many lexemes speakers have confirmed a sense of, where no linguist overruled them."""
    entries = project.entries.filter(CURRENT, status=Status.CONFIRMED, speakers_status=Status.CONFIRMED)
    return cached(project, "by-speakers", entries.values("sense__lexeme").distinct().count, until="stamp")


def calibrated(by: Outlook, rows: Iterable[Rated]) -> list[Rated]:
    """The rows, for showing only, with the confidence that the judgments so far suggest."""
    shown = list(rows)
    rated = [row for row in shown if row.confidence is not None]
    values = by.calibration.apply([row.confidence or 0 for row in rated]).tolist()
    for row, value in zip(rated, values, strict=True):
        row.confidence = value
    return shown


def _seen(project: Project) -> QuerySet[Any]:
    """The run learnt from these, so its confidence in them says nothing of its confidence in the rest."""
    current = Project.objects.filter(pk=project.pk).values("current_run")
    return Run.seen.through.objects.filter(run__in=current)


def _outlook(rows: QuerySet[Any], seen: QuerySet[Any]) -> Outlook:
    tally = _tally(rows)
    fresh = tally - _tally(seen.exclude(status=Status.UNJUDGED))

    def confidences(status: str, *, with_known: bool = True) -> np.ndarray:
        chosen = sorted(
            (confidence, count)
            for (its_status, known, confidence), count in fresh.items()
            if its_status == status and confidence is not None and (with_known or not known)
        )
        return np.repeat([value for value, _ in chosen], np.array([count for _, count in chosen], dtype=int))

    good, bad = confidences(Status.CONFIRMED), confidences(Status.REJECTED)
    judged = np.concatenate([good, bad])
    # They are in order, so an even thinning keeps their distribution.
    fitted = np.arange(0, len(judged), len(judged) // _MOST_FITTED + 1)
    calibration = calibrate(judged[fitted], fitted < len(good)) if len(judged) else Calibration()
    confirmed = sum(count for (status, _, _), count in tally.items() if status == Status.CONFIRMED)
    waiting = confidences(Status.UNJUDGED, with_known=False)
    chances = calibration.apply(waiting)
    # Verdicts on the top alone say little of the ranks where most of the good ones are thought to be.
    beyond = chances[waiting < np.sort(judged)[_ENOUGH // 2 - 1]].sum() if len(judged) >= _ENOUGH else np.inf
    left = chances.sum()
    return Outlook(calibration, len(judged), confirmed, len(waiting), round(left), bool(beyond <= left / 2))


def _tally(rows: QuerySet[Any]) -> Counter[tuple[str, bool, float | None]]:
    counted = rows.values_list("status", "known", "confidence").annotate(count=Count("*")).order_by()
    return Counter({(status, known, confidence): count for status, known, confidence, count in counted})
