"""Typed options. A model declares them once; forms, the API and the command line read them from here."""

from collections.abc import Mapping, Sequence
from dataclasses import field, fields
from typing import Any, NamedTuple, TypeVar

from induction.errors import InductionError

Value = TypeVar("Value", bool, int, float, str)
Options = TypeVar("Options")


class Option(NamedTuple):
    name: str
    default: bool | int | float | str
    help: str
    low: float | None
    high: float | None
    choices: Sequence[str]
    tune: bool  # worth searching on a segmented sample

    def read(self, value: object) -> Any:
        """Check a value, which may be text from a form or the command line."""
        text = str(value).strip()
        if isinstance(self.default, bool):
            return self._choose(text.lower(), ["true", "false"]) == "true"
        if isinstance(self.default, str):
            return self._choose(text, self.choices)
        assert self.low is not None and self.high is not None
        kind = "whole number" if isinstance(self.default, int) else "number"
        problem = InductionError(
            f"{self.name} must be a {kind} from {self.low:g} to {self.high:g}, not “{text}”."
        )
        try:
            number = type(self.default)(text)
        except ValueError:
            raise problem from None
        if not self.low <= number <= self.high:
            raise problem
        return number

    def _choose(self, text: str, choices: Sequence[str]) -> str:
        if text not in choices:
            raise InductionError(f"{self.name} must be one of {', '.join(choices)}, not “{text}”.")
        return text


def option(
    default: Value,
    help: str,
    *,
    low: float | None = None,
    high: float | None = None,
    choices: Sequence[str] = (),
    tune: bool = False,
) -> Value:
    """A field of a frozen dataclass. Numbers need `low` and `high`; text needs `choices`."""
    return field(default=default, metadata={"option": Option("", default, help, low, high, choices, tune)})


def describe(options: Any) -> list[Option]:
    return [item.metadata["option"]._replace(name=item.name) for item in fields(options)]


def parse(options: type[Options], values: Mapping[str, object]) -> Options:
    declared = {item.name: item for item in describe(options)}
    refuse_unknown(values, list(declared.values()))
    return options(**{name: declared[name].read(value) for name, value in values.items()})


def refuse_unknown(values: Mapping[str, object], options: Sequence[Option]) -> None:
    names = [item.name for item in options]
    if unknown := sorted(set(values) - set(names)):
        raise InductionError(f"There is no option “{unknown[0]}”. The options are: {', '.join(names)}.")
