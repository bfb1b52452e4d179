"""What filters and other forms share."""

from typing import Any

from django import forms


def menu(label: str, choices: dict[str, str]) -> forms.ChoiceField:
    widget = forms.Select({"aria-label": label})
    return forms.ChoiceField(label=label, choices=list(choices.items()), required=False, widget=widget)


class SearchForm(forms.Form):
    q = forms.CharField(required=False)
    exact = forms.BooleanField(required=False)


class Amending(forms.BaseForm):
    """Each field also sends what it showed, so that an old tab undoes nothing that was saved since."""

    def __getitem__(self, name: str) -> forms.BoundField:
        if name in self.fields:
            self.fields[name].show_hidden_initial = True
        return super().__getitem__(name)

    def changes(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if name in self.changed_data or self[name].html_initial_name not in self.data
        }
