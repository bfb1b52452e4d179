from django import forms

from lexicon_app.lexicon.selection import KINDS, ORDERS, STATUSES
from lexicon_app.models.entries import LONGEST_FORM, LONGEST_GLOSS
from lexicon_app.web.forms import SearchForm, menu

KIND_LABELS = {name: label for name, (label, _) in KINDS.items()}


class EntryFilterForm(SearchForm):
    status = menu("Status", STATUSES)
    kind = menu("Kind", KIND_LABELS)
    order = menu("Order", ORDERS)


IPA_FIELD = {"class": "ipa", "data-ipa": "", "autocapitalize": "off", "spellcheck": "false"}


class NewEntryForm(forms.Form):
    form = forms.CharField(max_length=LONGEST_FORM, widget=forms.TextInput(IPA_FIELD))
    gloss = forms.CharField(max_length=LONGEST_GLOSS)
    part_of_speech = forms.CharField(max_length=40, required=False)
    settle = forms.BooleanField(required=False, label="Settle it as correct, without asking speakers")


class EditEntryForm(NewEntryForm):
    homonym = forms.IntegerField(
        min_value=0,
        max_value=99,
        label="Homonym number",
        help_text="Senses of one form with the same number share a headword.",
    )
