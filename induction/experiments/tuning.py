"""Searching a model's options on a small segmented sample, as Godard et al. (2016) do with hyperopt."""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import Any, NamedTuple

from induction.control import Control
from induction.errors import InductionError
from induction.experiments.measures import DEFAULT_MEASURE, DEFAULT_ROUNDS, DEFAULT_SAMPLE
from induction.experiments.plans import Plan
from induction.experiments.references import Case, as_written
from induction.experiments.trials import run_trial
from induction.options import Option
from induction.pipeline import check_options, model_options

FEWEST_REFERENCES = 20


class Tuned(NamedTuple):
    options: dict[str, Any]  # the best values of those that were searched
    scores: list[float]  # of each round; the first has the usual options


def searched_options(model: str, held: Mapping[str, object]) -> list[Option]:
    """Refuses a search that cannot be made."""
    if not find_spec("optuna"):
        raise InductionError('Tuning needs an extra. In Fieldlex\'s folder, run: pip install ".[tuning]"')
    check_options(model, held)
    options = [option for option in model_options(model) if option.tune and option.name not in held]
    if not options:
        raise InductionError(f"The model {model} has no options left to search.")
    return options


def sample(cases: Sequence[Case], *, graphemes: bool, size: int) -> list[Case]:
    """Those with references, filled up with others. Refuses a sample too small to judge by."""
    cases = as_written(cases) if graphemes else cases
    taken = sorted(cases, key=lambda case: not case.sentence.segmented)[:size]
    if (count := sum(case.sentence.segmented for case in taken)) < FEWEST_REFERENCES:
        raise InductionError(
            f"Tuning needs reference words for {FEWEST_REFERENCES} sentences or more, "
            f"and the sample has them for {count}."
        )
    return taken


def tune(
    cases: Sequence[Case],
    model: str,
    control: Control,
    *,
    held: Mapping[str, object] | None = None,
    rounds: int = DEFAULT_ROUNDS,
    size: int = DEFAULT_SAMPLE,
    measure: str = DEFAULT_MEASURE,
    language: str = "en",
) -> Tuned:
    """Each round is a trial on `size` sentences. The references judge it; the model never sees them."""
    held = held or {}
    options = searched_options(model, held)
    cases = sample(cases, graphemes=check_options(model, held)["graphemes"], size=size)
    import optuna

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    sampler = optuna.samplers.TPESampler(seed=control.seed % 2**32)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.enqueue_trial({option.name: option.default for option in options})
    scores = []
    for number in range(rounds):
        trial = study.ask()
        values = {option.name: _suggest(trial, option) for option in options}
        part = control.part(number / rounds, (number + 1) / rounds)
        result = run_trial(
            cases, Plan(model, {**held, **values, "graphemes": False}), _staged(part), language=language
        )
        scores.append(result.scores[measure])
        study.tell(trial, scores[-1])
    return Tuned(study.best_params, scores)


def _staged(control: Control) -> Control:
    """One stage for all rounds, so that the time left is reckoned over the whole search."""
    return Control(control.seed, control.threads, lambda _, done: control.report("Trying options", done))


def _suggest(trial: Any, option: Option) -> Any:
    if isinstance(option.default, bool | str):
        return trial.suggest_categorical(option.name, option.choices or (False, True))
    assert option.low is not None and option.high is not None
    wide = option.low > 0 and option.high >= 100 * option.low
    suggest = trial.suggest_int if isinstance(option.default, int) else trial.suggest_float
    return suggest(option.name, option.low, option.high, log=wide)
