from functools import partial
from typing import Any

from django import forms
from django.conf import settings

from lexicon_app.exports.edition import usual_alphabet, usual_wording
from lexicon_app.formats.source import clean
from lexicon_app.formats.writers.alphabets import repeated_letters
from lexicon_app.lexicon.forms import text_menu
from lexicon_app.lexicon.selection import KINDS, ORDERS, STATUSES
from lexicon_app.models import Project
from lexicon_app.web.forms import Amending, SearchForm, menu
from lexicon_app.web.language_names import language_name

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
        tags = [(tag, language_name(tag)) for tag in project.other_tags]
        self.fields["language"] = forms.ChoiceField(
            label="Language of the community’s dictionary",
            choices=[("", language_name(project.gloss_tag)), *tags],
            required=False,
            widget=None if tags else forms.HiddenInput,
        )
        self.fields["q"].label = "Search"
        for name in ("exact", "order"):
            self.fields[name].widget = forms.HiddenInput()


_HEADINGS = {
    "dictionary": "Under the title",
    "forward": "Heading of the words",
    "reverse": "Heading of the reverse index",
    "search": "Search box",
    "nothing_found": "When a search finds nothing",
    "listen": "Button that plays a word",
    "predicted": "What † means",
    "unconfirmed": "What (?) means",
}


class EditionForm(Amending, forms.Form):
    alphabet = forms.CharField(
        required=False,
        max_length=1000,
        widget=forms.Textarea({"rows": 2, "class": "ipa", "dir": "auto", "spellcheck": "false"}),
        help_text="The letters in order, with spaces between: a aa b ch d e ɛ. Join those that sort as one "
        "with a slash: i/ɨ. Tone marks and accents are passed over unless you list them. Letters that you "
        "leave out come last. Empty the box for the usual order.",
    )
    language = forms.ChoiceField(
        label="Language of the headings",
        required=False,
        choices=[("", "The speakers’, or else the translations’"), *settings.LANGUAGES],
    )
    title = forms.CharField(required=False, max_length=120)

    def __init__(self, project: Project, data: Any) -> None:
        super().__init__(data, initial={"alphabet": partial(usual_alphabet, project), **project.edition})
        for name, label in _HEADINGS.items():
            self.fields[name] = forms.CharField(label=label, required=False, max_length=120)
        usual = {"title": project.name, **usual_wording(project)._asdict()}
        for name in ("title", *_HEADINGS):
            self.fields[name].widget.attrs.update(placeholder=usual[name], dir="auto")

    def clean_alphabet(self) -> str:
        alphabet = clean(self.cleaned_data["alphabet"])
        if repeated := repeated_letters(alphabet):
            raise forms.ValidationError(f"A letter can have only one place: {', '.join(repeated)}.")
        return alphabet
