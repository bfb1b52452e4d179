"""The current run's confidences, corrected by the judgments so far."""

from typing import NamedTuple

import numpy as np
from django.db.models import Count

from induction.calibration import Calibration, calibrate
from lexicon_app.models import Entry, Project
from lexicon_app.models.entries import CURRENT
from lexicon_app.storage.cache import cached

Status = Entry.Status
_MOST_FITTED = 4000  # two parameters are settled long before this


class Outlook(NamedTuple):
    calibration: Calibration
    judged: int  # confirmed or rejected entries that the calibration rests on
    confirmed: int
    unjudged: int
    good_left: int  # among the unjudged entries that no word list has

    @property
    def informed(self) -> bool:
        """With fewer verdicts, `good_left` is little more than the model's own hope."""
        return self.judged >= 20


def outlook(project: Project) -> Outlook:
    return cached(project, "outlook", lambda: _outlook(project), until="stamp")


def _outlook(project: Project) -> Outlook:
    tally = project.entries.filter(CURRENT).values_list("status", "known", "confidence")
    rows = list(tally.annotate(count=Count("*")).order_by("status", "known", "confidence"))

    def confidences(status: str, *, with_known: bool = True) -> np.ndarray:
        chosen = [
            row for row in rows if row[0] == status and row[2] is not None and (with_known or not row[1])
        ]
        return np.repeat([row[2] for row in chosen], np.array([row[3] for row in chosen], dtype=int))

    good, bad = confidences(Status.CONFIRMED), confidences(Status.REJECTED)
    judged = np.concatenate([good, bad])
    # They are in order, so an even thinning keeps their distribution.
    fitted = np.arange(0, len(judged), len(judged) // _MOST_FITTED + 1)
    calibration = calibrate(judged[fitted], fitted < len(good)) if len(judged) else Calibration()
    confirmed = sum(count for status, _, _, count in rows if status == Status.CONFIRMED)
    waiting = confidences(Status.UNJUDGED, with_known=False)
    return Outlook(calibration, len(judged), confirmed, len(waiting), round(calibration.apply(waiting).sum()))
