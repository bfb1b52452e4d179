from typing import Any

from django import forms

from annotation.judging.sessions import DEFAULT_SIZE, LARGEST, SELECTIONS
from lexicon_app.lexicon.forms import text_menu
from lexicon_app.lexicon.selection import KINDS, STATUSES
from lexicon_app.models import Project
from lexicon_app.web.forms import menu

_JUDGED = ("disputed", "ambiguous", "confirmed", "rejected")
_SHARES = [
    ("", "Every speaker judges every entry"),
    *((str(share), f"Share them out, with {share:.0%} judged twice") for share in (1, 0.5, 0.3, 0.2, 0.1)),
    ("0", "Share them out, with none judged twice"),
]


class SessionForm(forms.Form):
    name = forms.CharField(max_length=120, required=False, label="Name (optional)")
    selection = forms.ChoiceField(choices=list(SELECTIONS.items()), label="Ask about")
    status = menu("Status", {"": "Not yet judged"} | {name: STATUSES[name] for name in _JUDGED})
    kind = menu("Kind", KINDS)
    q = forms.CharField(required=False, label="Only those that match (optional)")
    exact = forms.BooleanField(required=False, widget=forms.HiddenInput)
    size = forms.IntegerField(min_value=1, max_value=LARGEST, initial=DEFAULT_SIZE, label="How many")
    include_judged = forms.BooleanField(
        required=False,
        label="Include those that are already judged or in an open session",
        help_text="What you have settled is left out. So are your word lists' words, unless you choose "
        "their senses under Kind.",
    )
    include_names = forms.BooleanField(required=False, label="Include names")
    speakers = forms.TypedMultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick nobody to open the session to all, also to those who join later.",
    )
    overlap = forms.TypedChoiceField(
        choices=_SHARES,
        coerce=float,
        empty_value=None,
        required=False,
        label="Who judges what",
        help_text="Agreement is measured on the entries that two or more speakers judge.",
    )
    group = forms.BooleanField(
        required=False,
        label="This is a group sitting",
        help_text="The speakers talk it over. Their verdicts count for the lexicon, but not for agreement.",
    )

    def __init__(self, project: Project, data: Any = None, initial: Any = None) -> None:
        super().__init__(data, initial=initial)
        self.fields["text"] = text_menu(project)
        speakers = {str(speaker.pk): speaker for speaker in project.speakers.filter(withdrawn=False)}
        field: Any = self.fields["speakers"]
        field.choices, field.coerce = list(speakers.items()), speakers.get
