"""The runs that make up a comparison."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from induction.errors import InductionError
from induction.experiments.noise import HIGHEST_RATE, Confusions, own_rate
from induction.pipeline import check_options
from induction.registry import MODELS

ORACLE = "oracle"
ORACLE_ALIGNER = "ibm"  # Adams et al. give the reference words to GIZA++
CONTENDERS = MODELS | {ORACLE: "Is given the reference words, and only aligns them"}
MOST_RUNS = 60


class Plan(NamedTuple):
    contender: str
    options: Mapping[str, Any] = {}
    size: int | None = None  # sentences; None for all
    error_rate: float = 0.0

    @property
    def model(self) -> str:
        return model_of(self.contender)

    @property
    def label(self) -> str:
        size = f", {self.size:,} sentences" if self.size else ""
        errors = f", {100 * self.error_rate:.3g}% errors" if self.error_rate else ""
        return self.contender + size + errors


def model_of(contender: str) -> str:
    return ORACLE_ALIGNER if contender == ORACLE else contender


def plan_comparison(
    contenders: Mapping[str, Mapping[str, object]],
    *,
    available: int,
    sizes: Sequence[int] = (),
    error_rates: Sequence[float] = (),
    confusions: Confusions | None = None,
) -> list[Plan]:
    """Each model, with its options, at each size and rate. A matrix alone brings its own rate."""
    if not contenders:
        raise InductionError("Choose at least one model.")
    if unknown := [name for name in contenders if name not in CONTENDERS]:
        raise InductionError(f"There is no model “{unknown[0]}”. The models are: {', '.join(CONTENDERS)}.")
    if min(sizes, default=1) < 1:
        raise InductionError("A corpus size must be one sentence or more.")
    rates = sorted({*error_rates} or {own_rate(confusions) if confusions else 0.0})
    if not all(0 <= rate <= HIGHEST_RATE for rate in rates):
        raise InductionError(f"An error rate must be from 0 to {HIGHEST_RATE:.0%}.")
    slices = dict.fromkeys(size if size < available else None for size in sorted(sizes or [available]))
    if (runs := len(contenders) * len(slices) * len(rates)) > MOST_RUNS:
        raise InductionError(f"That makes {runs:,} runs, and a comparison can have {MOST_RUNS} at most.")
    options = {name: check_options(model_of(name), values) for name, values in contenders.items()}
    return [Plan(name, options[name], size, rate) for rate, size, name in product(rates, slices, contenders)]
