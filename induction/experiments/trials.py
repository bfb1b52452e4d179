"""One run of a comparison. The model is shown phonemes and translations, and nothing else."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from induction.control import Control
from induction.corpus import Sentence
from induction.errors import InductionError
from induction.experiments.noise import Confusions, Heard, mishear
from induction.experiments.plans import ORACLE, Plan
from induction.experiments.references import Case, Reference, as_written, score
from induction.pipeline import Outcome, check_options, induce

_NOISE = 2012  # the random stream, which no model uses


class Result(NamedTuple):
    taken: list[int]  # the cases that the outcome's sentences are
    outcome: Outcome
    scores: dict[str, float]


def run_trial(
    cases: Sequence[Case],
    plan: Plan,
    control: Control,
    *,
    confusions: Confusions | None = None,
    language: str = "en",
) -> Result:
    """One seed gives every model and size the same errors."""
    options = check_options(plan.model, plan.options)
    if options.pop("graphemes"):
        cases = as_written(cases)
    spoken = [case.sentence.phonemes for case in cases]
    heard = mishear(spoken, plan.error_rate, control.generator(_NOISE), confusions)
    taken = _take(cases, plan)
    references = [_reference(cases[number], heard[number]) for number in taken]
    shown = [Sentence(heard[number].phonemes, cases[number].sentence.translation) for number in taken]
    if plan.contender == ORACLE:
        shown = [
            sentence._replace(cuts=reference.cuts, segmented=True)
            for sentence, reference in zip(shown, filter(None, references), strict=True)
        ]
    outcome = induce(shown, model=plan.model, options=options, control=control, language=language)
    errors = sum(heard[number].errors for number in taken)
    counts = {
        "sentences": len(taken),
        "errors": errors / sum(len(spoken[number]) for number in taken),
        "vocabulary": len(outcome.word_list()),
    }
    return Result(taken, outcome, counts | score(outcome, shown, references))


def check_oracle(cases: Sequence[Case], plans: Sequence[Plan]) -> None:
    """Refuse now what would fail after the other models had run."""
    if oracle := next((plan for plan in plans if plan.contender == ORACLE), None):
        _take(as_written(cases) if oracle.options["graphemes"] else cases, oracle)


def _take(cases: Sequence[Case], plan: Plan) -> list[int]:
    """Sentences with references first, so that even a small corpus can be scored."""
    scored = [number for number, case in enumerate(cases) if case.sentence.segmented]
    if plan.contender != ORACLE:
        others = [number for number, case in enumerate(cases) if not case.sentence.segmented]
        return sorted([*scored, *others][: plan.size])
    if not scored:
        raise InductionError("The oracle needs reference words, and no sentence has them.")
    return scored[: plan.size]


def _reference(case: Case, heard: Heard) -> Reference | None:
    if not case.sentence.segmented:
        return None
    cuts = [cut for cut in case.sentence.cuts if cut]
    return Reference([bisect_right(cuts, source) for source in heard.sources], case.links)
