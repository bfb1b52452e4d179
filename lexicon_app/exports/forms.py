from typing import Any

from django import forms

from lexicon_app.lexicon.forms import text_menu
from lexicon_app.lexicon.selection import KINDS, ORDERS, STATUSES
from lexicon_app.models import Project
from lexicon_app.web.forms import SearchForm, menu

CONFIDENCES = [("", "Any confidence"), (0.5, "50% or more"), (0.7, "70% or more"), (0.9, "90% or more")]


class ExportForm(SearchForm):
    """The search and the order come along from the list of lexemes."""

    status = menu("Status", {"": "The usual"} | STATUSES)
    kind = menu("Kind", {"": "The usual"} | KINDS)
    min_confidence = forms.FloatField(
        label="Confidence", required=False, min_value=0, max_value=1, widget=forms.Select(choices=CONFIDENCES)
    )
    order = menu("Order", ORDERS)

    def __init__(self, project: Project, data: Any) -> None:
        super().__init__(data)
        self.fields["text"] = text_menu(project)
        self.fields["q"].label = "Search"
        for name in ("exact", "order"):
            self.fields[name].widget = forms.HiddenInput()
