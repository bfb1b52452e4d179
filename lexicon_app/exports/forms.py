from django import forms

from lexicon_app.lexicon.forms import KIND_LABELS
from lexicon_app.lexicon.selection import STATUSES
from lexicon_app.web.forms import menu

CONFIDENCES = [("", "Any confidence"), (0.5, "50% or more"), (0.7, "70% or more"), (0.9, "90% or more")]


class ExportForm(forms.Form):
    status = menu("Status", {"": "The usual"} | STATUSES)
    kind = menu("Kind", {"": "The usual"} | KIND_LABELS)
    min_confidence = forms.FloatField(
        label="Confidence", required=False, min_value=0, max_value=1, widget=forms.Select(choices=CONFIDENCES)
    )
