from collections.abc import Iterable
from typing import Any

from django import forms

from induction.options import Option

LARGEST_SEED = 2**31 - 1


class OptionsForm(forms.Form):
    seed = forms.IntegerField(
        initial=0,
        min_value=0,
        max_value=LARGEST_SEED,
        help_text="The same seed and texts give the same result",
    )

    def __init__(self, options: Iterable[Option], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {option.name: option_field(option) for option in options} | self.fields


def option_field(option: Option) -> forms.Field:
    shared: dict[str, Any] = {"initial": option.default, "help_text": option.help}
    if isinstance(option.default, bool):
        return forms.BooleanField(required=False, label=option.name.replace("_", " ").capitalize(), **shared)
    shared["label"] = option.name.replace("_", " ").capitalize()
    if isinstance(option.default, str):
        return forms.ChoiceField(choices=[(choice, choice) for choice in option.choices], **shared)
    limits: dict[str, Any] = {"min_value": option.low, "max_value": option.high}
    return (forms.IntegerField if isinstance(option.default, int) else forms.FloatField)(**limits, **shared)
