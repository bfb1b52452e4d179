"""What filters and other forms share."""

from copy import copy
from typing import Any

from django import forms

from lexicon_app.models import Project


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

    def clean(self) -> dict[str, Any] | None:
        """Where both tabs changed a box, the old one is shown the other's work before it replaces that."""
        for box in [self[name] for name in self.changed_data if name not in self.errors]:
            now, shown = _as_typed(box.initial), self.data.get(box.html_initial_name)
            if shown is None or box.widget_type == "checkbox" or now in map(_as_typed, (shown, box.data)):
                continue
            self.data = copy(self.data)
            self.data[box.html_initial_name] = now  # type: ignore[index]
            label = dict(getattr(box.field, "choices", ())).get(now, now)
            what = f"changed to “{label}”" if label else "emptied"
            self.add_error(
                box.name,
                f"This was {what} while the page was open, so nothing was saved. "
                "Save again to put yours in its place.",
            )
        return super().clean()

    def changes(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if name in self.changed_data or self[name].html_initial_name not in self.data
        }


def _as_typed(value: object) -> str:
    return " ".join(str(value or "").split())


def refuse_orphans(form: forms.BaseForm) -> None:
    """An old tab may have a box for a language that has since been removed or given another tag."""
    data, shown = form.data, form.add_initial_prefix
    gone = [name for name in data if name not in form.fields and shown(name) in data]
    typed = [f"“{data[name]}”" for name in gone if data[name].split() not in ([], data[shown(name)].split())]
    if typed:
        raise forms.ValidationError(
            "The project's languages were changed meanwhile, so nothing was saved. "
            f"Put this in its new place, and save again: {', '.join(typed)}"
        )


class InLanguage(forms.Form):
    """What was typed on a page from before the models' language was changed is in the earlier one."""

    language = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, project: Project, data: Any, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=(initial or {}) | {"language": project.gloss_tag})
        self.project = project

    def clean(self) -> None:
        if self.cleaned_data.pop("language", "") in self.project.other_tags:
            raise forms.ValidationError("The project's language was changed meanwhile. Open this page again.")
        refuse_orphans(self)
