"""The current run's confidences, corrected by the judgments so far."""

from typing import NamedTuple

import numpy as np
from django.core.cache import cache

from induction.calibration import Calibration, calibrate
from lexicon_app.models import Entry, Project

Status = Entry.Status


class Outlook(NamedTuple):
    calibration: Calibration
    judged: int  # confirmed or rejected entries that the calibration rests on
    confirmed: int
    unjudged: int
    good_left: int  # among the unjudged entries that no word list has


def outlook(project: Project) -> Outlook:
    key = f"outlook:{project.uuid}:{project.current_run_id}"
    if found := cache.get(key):
        return found
    rows = list(
        project.entries.listed().order_by().exclude(rank=None).values_list("confidence", "status", "known")
    )
    judged = [
        (value, status == Status.CONFIRMED)
        for value, status, _ in rows
        if status in (Status.CONFIRMED, Status.REJECTED)
    ]
    waiting = np.array([value for value, status, known in rows if status == Status.UNJUDGED and not known])
    calibration = calibrate(*zip(*judged, strict=True)) if judged else Calibration()
    confirmed = project.entries.listed().filter(status=Status.CONFIRMED).count()
    found = Outlook(
        calibration, len(judged), confirmed, len(waiting), round(calibration.apply(waiting).sum())
    )
    # Only a large lexicon is worth remembering, and there a few verdicts barely move the figures.
    cache.set(key, found, timeout=len(rows) // 5000 * 5)
    return found
