"""Judging a comparison: its runs' top entries in one blind session, and each run's precision."""

from bisect import bisect_right
from typing import Any

from annotation.agreement.precision import Precision, precision_by_rank
from annotation.judging.sessions import create_session
from annotation.models import Card, Session
from induction.experiments.curves import precision_figures
from lexicon_app.errors import UserError
from lexicon_app.models import Comparison, Entry, Proposal, Run, Trial
from lexicon_app.research.comparisons import trials_of
from lexicon_app.research.figures import drawn
from lexicon_app.web.language_names import language_name

DEFAULT_TOP = 100
_MOSTLY = 0.8


def pool_session(comparison: Comparison, *, top: int = DEFAULT_TOP) -> Session:
    """Each entry once, shuffled, without those that speakers have judged.

    Those that wait in another session are dealt too, as nobody may ever finish that one.
    Known words are asked too: leaving them out would take right entries from the models that found them.
    """
    project = comparison.project
    if comparison.runs.filter(status__in=Run.ACTIVE).exists():
        raise UserError("Wait until every run of the comparison has ended.")
    if earlier := comparison.runs.exclude(language="").first():
        language = language_name(earlier.language)
        raise UserError(f"{comparison} is in {language}. Give the models that language first.")
    proposed = Proposal.objects.filter(run__in=comparison.runs.filter(status=Run.Status.DONE), rank__lte=top)
    waiting = project.entries.in_use().filter(
        withdrawn=False, speakers_status=Entry.Status.UNJUDGED, replaced_by=None
    )
    ids = set(proposed.values_list("entry", flat=True))
    entries, name = waiting.in_bulk(ids), f"{comparison}, top {top:,}"
    if not entries:
        raise UserError(f"No run has an unjudged entry in its top {top:,}.")
    dealt = Card.objects.filter(session__in=project.sessions.filter(closed=None, name=name))
    if entries.keys() <= set(dealt.values_list("entry", flat=True)):
        raise UserError(f"“{name}” is open already, and has all of these entries.")
    return create_session(project, entries=entries.values(), name=name)


def precision_by_trial(comparison: Comparison) -> list[tuple[Trial, Precision]]:
    """Of the finished ones that have entries, which a run with simulated errors has not."""
    trials = trials_of(comparison).filter(run__status=Run.Status.DONE, run__entry_count__gt=0)
    return [(trial, precision_by_rank(trial.run, blind=True)) for trial in trials]


def precision_table(comparison: Comparison) -> dict[str, Any]:
    """For `agreement/pooled.html`."""
    precisions = precision_by_trial(comparison)
    depth = judged_depth([precision for _, precision in precisions])
    curves = [
        (trial, [point for point in precision.points if point.k <= depth]) for trial, precision in precisions
    ]
    strict = [(trial.plan, [(point.k, point.strict) for point in points]) for trial, points in curves]
    return {
        "depth": depth,
        "rows": [(trial, points[-1] if points else None) for trial, points in curves],
        "figures": drawn(precision_figures(strict)),
    }


def judged_depth(precisions: list[Precision]) -> int:
    """The rank down to which the runs can be compared: each has verdicts on most of its entries so far.

    Further down a run has verdicts only on what other runs ranked high, which flatters it.
    """
    ranks = [[point.k for point in precision.points] for precision in precisions]
    deepest = min((max(judged, default=0) for judged in ranks), default=0)
    reached = {k for judged in ranks for k in judged if k <= deepest}
    return max(
        (k for k in reached if all(bisect_right(judged, k) >= _MOSTLY * k for judged in ranks)), default=0
    )
