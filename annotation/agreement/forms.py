from django import forms

from annotation.agreement.pooling import DEFAULT_TOP
from lexicon_app.models.research import KEPT_ENTRIES


class PoolForm(forms.Form):
    top = forms.IntegerField(
        initial=DEFAULT_TOP, min_value=1, max_value=KEPT_ENTRIES, label="Entries from each run"
    )
