"""The filters that lists and exports allow."""

from typing import Any

from django import forms

from lexicon_app.errors import UserError
from lexicon_app.lexicon import KINDS, ORDERS, STATUSES

KIND_LABELS = {name: label for name, (label, _) in KINDS.items()}
CONFIDENCES = [("", "Any confidence"), (0.5, "50% or more"), (0.7, "70% or more"), (0.9, "90% or more")]


def menu(label: str, choices: dict[str, str]) -> forms.ChoiceField:
    widget = forms.Select({"aria-label": label})
    return forms.ChoiceField(label=label, choices=list(choices.items()), required=False, widget=widget)


class SearchForm(forms.Form):
    q = forms.CharField(required=False)
    exact = forms.BooleanField(required=False)


class EntryFilterForm(SearchForm):
    status = menu("Status", STATUSES)
    kind = menu("Kind", KIND_LABELS)
    order = menu("Order", ORDERS)


class ExportForm(forms.Form):
    status = menu("Status", {"": "The usual"} | STATUSES)
    kind = menu("Kind", {"": "The usual"} | KIND_LABELS)
    min_confidence = forms.FloatField(
        label="Confidence", required=False, min_value=0, max_value=1, widget=forms.Select(choices=CONFIDENCES)
    )


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """For a form that has no page of its own to show errors on."""
    if not form.is_valid():
        raise UserError(" ".join(f"{name.capitalize()}: {errors[0]}" for name, errors in form.errors.items()))
    return form.cleaned_data
