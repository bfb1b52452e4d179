"""Judging a comparison: its runs' top entries in one blind session, and each run's precision."""

from django.db.models.functions import Coalesce

from annotation.agreement.precision import Precision, precision_by_rank
from annotation.judging.sessions import create_session, unasked
from annotation.models import Session
from lexicon_app.errors import UserError
from lexicon_app.models import Comparison, Proposal, Run, Trial
from lexicon_app.research.comparisons import trials_of

DEFAULT_TOP = 100
_MOSTLY = 0.8


def pool_session(comparison: Comparison, *, top: int = DEFAULT_TOP) -> Session:
    """Each entry once, shuffled, without those that are judged or waiting to be.

    Known words are asked too: leaving them out would take right entries from the models that found them.
    """
    project = comparison.project
    if comparison.runs.filter(status__in=Run.ACTIVE).exists():
        raise UserError("Wait until every run of the comparison has ended.")
    proposed = Proposal.objects.filter(run__trial__comparison=comparison, rank__lte=top)
    waiting = unasked(project.entries.filter(withdrawn=False))
    ids = set(proposed.values_list(Coalesce("entry__merged_into", "entry"), flat=True))
    entries = waiting.in_bulk(ids).values()
    if not entries:
        raise UserError(f"No run has an entry in its top {top:,} that is not judged or in an open session.")
    return create_session(project, entries=entries, name=f"{comparison}, top {top:,}")


def precision_by_trial(comparison: Comparison) -> list[tuple[Trial, Precision]]:
    """Of those that have entries, which a run with simulated errors has not."""
    trials = trials_of(comparison).filter(run__entry_count__gt=0)
    return [(trial, precision_by_rank(trial.run)) for trial in trials]


def judged_depth(precisions: list[Precision]) -> int:
    """The rank down to which the runs can be compared: each has verdicts on most of its entries so far.

    Further down a run has verdicts only on what other runs ranked high, which flatters it.
    """
    depths = [
        max((point.k for point in precision.points if point.judged >= _MOSTLY * point.k), default=0)
        for precision in precisions
    ]
    return min(depths, default=0)
