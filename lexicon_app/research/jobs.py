"""The runs of the Research area. Neither changes which lexicon the project shows."""

from dataclasses import replace

from induction.control import Control
from induction.experiments.references import Case
from induction.experiments.trials import run_trial
from induction.experiments.tuning import tune
from lexicon_app.models import Project, Run, Trial, Tuning
from lexicon_app.models.research import KEPT_ENTRIES
from lexicon_app.research.references import read_cases
from lexicon_app.runs.inputs import Inputs, read_inputs
from lexicon_app.runs.results import Results
from lexicon_app.runs.workers.attempts import Publish
from lexicon_app.storage.snapshots import snapshot


def compute_trial(run: Run, control: Control) -> Publish:
    project, trial = run.project, run.trial
    inputs, cases = _read(project, control)
    taken, outcome, scores = run_trial(
        cases,
        trial.plan,
        control.part(0, 0.95),
        confusions=trial.comparison.confusions,
        language=project.gloss_tag,
    )
    control.report("Saving the scores", 0.96)
    sentences = list(inputs.sentences.items())
    read = replace(
        inputs, sentences=dict(sentences[number] for number in taken), known=[], rejected=[], judged=[]
    )
    # Forms with simulated errors in them are no entries of the language.
    lexicon = [] if trial.error_rate else outcome.lexicon[:KEPT_ENTRIES]
    results = Results(run, read, replace(outcome, lexicon=lexicon))
    if trial.error_rate:
        results.words = []
        results.summary["sentence_count"] = 0  # which keeps it from being chosen as the lexicon
    results.save()

    def publish() -> None:
        Trial.objects.filter(run=run).update(scores=scores)

    return publish


def compute_tuning(run: Run, control: Control) -> Publish:
    project, tuning = run.project, run.tuning
    options, scores = tune(
        _read(project, control)[1],
        run.model,
        control,
        held=run.options,
        rounds=tuning.rounds,
        size=tuning.size,
        measure=tuning.measure,
        language=project.gloss_tag,
    )

    def publish() -> None:
        Tuning.objects.filter(run=run).update(options=run.options | options, scores=scores)

    return publish


@snapshot()
def _read(project: Project, control: Control) -> tuple[Inputs, list[Case]]:
    inputs = read_inputs(project, control)
    return inputs, read_cases(project, inputs)
