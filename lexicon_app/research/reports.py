"""What a comparison shows, on its page and in the one file that can be sent to someone else."""

from importlib.metadata import version
from typing import Any

from django.http import FileResponse
from django.template.loader import render_to_string

from induction.experiments.curves import convergence_figure, model_bars, score_figures
from induction.experiments.measures import COUNTS, FRACTIONS, WORD_SCORES, figures
from lexicon_app.models import Comparison, Trial
from lexicon_app.research.comparisons import trials_of
from lexicon_app.research.figures import drawn, stylesheet
from lexicon_app.storage.snapshots import snapshot
from lexicon_app.web.downloads import download

_COLUMNS = ["sentences", "scored", *WORD_SCORES, "aer", "diagonal_aer", "vocabulary", "reference_vocabulary"]


def standing(comparison: Comparison) -> dict[str, Any]:
    """Its runs, and what a reader of their scores has to know."""
    trials = list(trials_of(comparison))
    finished = [trial for trial in trials if trial.scores]
    return {
        "project": comparison.project,
        "comparison": comparison,
        "trials": trials,
        "finished": finished,
        "active": any(trial.run.active for trial in trials),
        "unscored": any("scored" not in trial.scores for trial in finished),
        "uneven": len({trial.run.revision for trial in finished}) > 1,
        "set_aside": next((trial.run.language for trial in trials), ""),
    }


def charts(trials: list[Trial]) -> dict[str, Any]:
    results = [(trial.plan, trial.scores) for trial in trials]
    return {
        "bars": list(model_bars(results)),
        "figures": drawn(score_figures(results)),
        "convergence": drawn(convergence_figure(trial.plan, trial.run.trace) for trial in trials),
    }


@snapshot()
def report(comparison: Comparison) -> FileResponse:
    """Figures only. With no sentence, entry or person in it, no later withdrawal has to reach the file."""
    context, project = standing(comparison), comparison.project
    finished = context["finished"]
    context |= charts(finished) | {
        "stylesheet": stylesheet(),
        "rows": [(trial, _cells(trial)) for trial in context["trials"]],
        "release": version("fieldlex"),
        "outdated": any(trial.run.revision != project.revision for trial in finished),
    }
    page = render_to_string("research/comparison_report.html", context)
    return download(
        project, f"comparison-{comparison.number}.html", page.encode(), "text/html; charset=utf-8"
    )


def _cells(trial: Trial) -> list[float | None]:
    named = dict(zip(COUNTS | FRACTIONS, figures(trial.scores), strict=True))
    return [named[name] for name in _COLUMNS] if trial.scores else []
