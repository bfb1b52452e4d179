"""Starting, stopping and removing comparisons and tunings. One that is under way is not started again."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import Max, QuerySet

from induction.experiments.measures import DEFAULT_MEASURE, DEFAULT_ROUNDS, DEFAULT_SAMPLE
from induction.experiments.plans import ORACLE, plan_comparison
from lexicon_app.errors import UserError
from lexicon_app.models import Comparison, Project, Run, Trial, Tuning, Utterance
from lexicon_app.research.files import File, read_confusions
from lexicon_app.research.references import some_references
from lexicon_app.runs import lifecycle

Options = Mapping[str, object]


def start_comparison(
    project: Project,
    *,
    models: Sequence[str],
    options: Mapping[str, Options] | None = None,
    sizes: Sequence[int] = (),
    error_rates: Sequence[float] = (),
    confusions: File | None = None,
    tuned: bool = False,
    lemmas: bool = False,
    graphemes: bool = False,
    seed: int = 0,
) -> Comparison:
    """Each run is queued by itself, so any worker can take it. `tuned` uses each model's latest tuning."""
    from induction.experiments.trials import check_oracle  # loads numba, which most requests never need

    if not (available := Utterance.objects.visible(project).count()):
        raise UserError("There are no sentences to analyse. Upload a text first.")
    options, frozen = options or {}, frozen_options(project) if tuned else {}
    if stray := sorted(options.keys() - set(models)):
        raise UserError(f"There are options for “{stray[0]}”, which is not one of the models chosen.")
    shared = {"lemmas": lemmas, "graphemes": graphemes}
    contenders = {name: {**frozen.get(name, {}), **shared, **options.get(name, {})} for name in models}
    matrix = read_confusions(confusions) if confusions else None
    plans = plan_comparison(
        contenders, available=available, sizes=sizes, error_rates=error_rates, confusions=matrix
    )
    if oracles := [plan for plan in plans if plan.contender == ORACLE]:
        check_oracle(some_references(project, graphemes=oracles[0].options["graphemes"]), oracles)
    with transaction.atomic():
        project.lock()
        asked = [(plan, seed) for plan in plans]
        for waiting in project.comparisons.filter(trials__run__status__in=Run.ACTIVE).distinct():
            trials = [(trial.plan, trial.run.seed) for trial in trials_of(waiting)]
            if (trials, waiting.confusions) == (asked, matrix):
                return waiting
        number = (Comparison.ever.filter(project=project).aggregate(last=Max("number"))["last"] or 0) + 1
        comparison = project.comparisons.create(number=number, confusions=matrix)
        for plan in plans:
            run = lifecycle.queue_run(
                project, kind=Run.Kind.TRIAL, model=plan.model, options=plan.options, seed=seed
            )
            comparison.trials.create(
                run=run, oracle=plan.contender == ORACLE, size=plan.size, error_rate=plan.error_rate
            )
    return comparison


def cancel_comparison(comparison: Comparison) -> None:
    for run in comparison.runs.filter(status__in=Run.ACTIVE):
        lifecycle.cancel_run(run)


def remove_comparison(comparison: Comparison) -> None:
    """Every judgment stays, and so does its number."""
    for run in comparison.runs:
        lifecycle.remove_run(run)
    Comparison.ever.filter(pk=comparison.pk).update(confusions=None)


def trials_of(comparison: Comparison) -> QuerySet[Trial]:
    return comparison.trials.select_related("run")


def start_tuning(
    project: Project,
    *,
    model: str,
    held: Options | None = None,
    rounds: int = DEFAULT_ROUNDS,
    size: int = DEFAULT_SAMPLE,
    measure: str = DEFAULT_MEASURE,
    seed: int = 0,
) -> Tuning:
    from induction.experiments.tuning import sample, searched_options  # loads numba
    from induction.pipeline import check_options

    held = held or {}
    searched_options(model, held)
    checked = check_options(model, held)
    graphemes = checked["graphemes"]
    sample(some_references(project, graphemes=graphemes), graphemes=graphemes, size=size)
    with transaction.atomic():
        project.lock()
        options = {name: checked[name] for name in held}
        same = tunings_of(project).filter(
            rounds=rounds, size=size, measure=measure, run__model=model, run__seed=seed
        )
        for waiting in same.filter(run__status__in=Run.ACTIVE):
            if waiting.run.options == options:
                return waiting
        run = lifecycle.queue_run(project, kind=Run.Kind.TUNING, model=model, options=options, seed=seed)
        return Tuning.objects.create(run=run, rounds=rounds, size=size, measure=measure)


def tunings_of(project: Project) -> QuerySet[Tuning]:
    return Tuning.objects.filter(run__project=project).select_related("run")


def frozen_options(project: Project) -> dict[str, Options]:
    """By model, from its latest finished tuning."""
    finished = tunings_of(project).filter(run__status=Run.Status.DONE).order_by("run_id")
    return dict(finished.values_list("run__model", "options"))


def run_tuned(tuning: Tuning) -> Run:
    """A normal run, which learns from all that the project knows and becomes its lexicon."""
    if tuning.run.status != Run.Status.DONE:
        raise UserError("Only a finished tuning has options to use.")
    return lifecycle.start_run(tuning.run.project, model=tuning.run.model, options=tuning.options)
