"""The run that proposes a lexicon."""

from induction.control import Control
from induction.lexemes import find_lexemes
from induction.pipeline import induce
from lexicon_app.models import Run
from lexicon_app.runs.grammar import ungrouped, unlinked
from lexicon_app.runs.inputs import read_inputs
from lexicon_app.runs.lifecycle import make_current
from lexicon_app.runs.results import Results
from lexicon_app.runs.workers.attempts import Publish
from lexicon_app.signals import lexicon_published
from lexicon_app.texts.slips import locate_slips, save_slips


def compute(run: Run, control: Control) -> Publish:
    project = run.project
    inputs = read_inputs(project, control)
    outcome = induce(
        list(inputs.sentences.values()),
        model=run.model,
        options=run.options,
        control=control.part(0, 0.9),
        known=inputs.known,
        rejected=inputs.rejected,
        language=project.gloss_tag,
        spellings=[inputs.spellings.get(id, "") for id in inputs.sentences],
    )
    outcome = unlinked(outcome, inputs.grammar)
    control.report("Grouping the words into lexemes", 0.92)
    translations = [inputs.translations[id] for id in inputs.sentences]
    grouping = find_lexemes(
        outcome, translations, language=project.gloss_tag, known=inputs.lexemes, rejected=inputs.rejected
    )
    control.report("Collecting examples", 0.95)
    results = Results(run, inputs, outcome, ungrouped(grouping, outcome, inputs.grammar))
    slips = locate_slips(outcome.analysis.slips, inputs.sentences, inputs.transcribers)
    control.report("Saving the lexicon", 0.97)
    results.save()

    def publish() -> None:
        save_slips(project, slips)
        # Of two runs under way at once, the one started later is the one wanted.
        if not project.current_run_id or project.current_run_id < run.pk:
            make_current(project, run)
        lexicon_published.send(Run, project=project)

    return publish
