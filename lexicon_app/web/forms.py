"""What the filters of lists share."""

from django import forms


def menu(label: str, choices: dict[str, str]) -> forms.ChoiceField:
    widget = forms.Select({"aria-label": label})
    return forms.ChoiceField(label=label, choices=list(choices.items()), required=False, widget=widget)


class SearchForm(forms.Form):
    q = forms.CharField(required=False)
    exact = forms.BooleanField(required=False)
