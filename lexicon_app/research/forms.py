import re
from typing import Any

from django import forms

from induction.experiments.measures import (
    DEFAULT_MEASURE,
    DEFAULT_ROUNDS,
    DEFAULT_SAMPLE,
    LARGEST_SAMPLE,
    MEASURES,
    MOST_ROUNDS,
)
from induction.experiments.noise import HIGHEST_RATE
from induction.experiments.plans import CONTENDERS
from induction.registry import DEFAULT_MODEL, MODELS
from lexicon_app.models import Project
from lexicon_app.runs.forms import LARGEST_SEED
from lexicon_app.web.requests import name_and_bytes


class NumbersField(forms.CharField):
    def __init__(self, each: forms.Field, **more: Any) -> None:
        super().__init__(required=False, max_length=200, **more)
        self.each = each

    def clean(self, value: Any) -> list[Any]:
        text = super().clean(value)
        if unclear := re.search(r"\d+,\d+", text):
            raise forms.ValidationError(
                f"“{unclear[0]}” could be one number or two. Use spaces between numbers, and no commas."
            )
        return [self.each.clean(item) for item in re.findall(r"[^\s,;%]+", text)]


class ContentField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> Any:
        file = super().clean(data, initial)
        return name_and_bytes(file) if file else None


class RunSettingsForm(forms.Form):
    graphemes = forms.BooleanField(
        required=False, help_text="Read the spelling, or else the transcription’s letters, and not phonemes"
    )
    lemmas = forms.BooleanField(required=False, help_text="Read “went” and “goes” as “go”")
    seed = forms.IntegerField(initial=0, min_value=0, max_value=LARGEST_SEED)


class ComparisonForm(RunSettingsForm):
    models = forms.MultipleChoiceField(
        choices=[(name, f"{name}: {summary}") for name, summary in CONTENDERS.items()],
        initial=[DEFAULT_MODEL],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one model."},
    )
    sizes = NumbersField(
        forms.IntegerField(min_value=1),
        label="Numbers of sentences",
        help_text="Such as 1000 2000 5000. Empty means all",
    )
    error_rates = NumbersField(
        forms.FloatField(min_value=0, max_value=round(100 * HIGHEST_RATE)),
        label="Simulated errors, in percent",
        help_text="Such as 0 10 25: phonemes changed, added or lost, as by a speech recogniser",
    )
    confusions = ContentField(
        required=False,
        label="Confusion matrix",
        help_text="Optional. A row for each phoneme spoken, a column for each heard, and - for none",
    )
    tuned = forms.BooleanField(
        required=False, label="Tuned options", help_text="For each model that has been tuned here"
    )
    field_order = ["models", "sizes", "error_rates", "confusions", "graphemes", "lemmas", "tuned", "seed"]

    def clean_error_rates(self) -> list[float]:
        return [percent / 100 for percent in self.cleaned_data["error_rates"]]


class TuningForm(RunSettingsForm):
    model = forms.ChoiceField(choices=[(name, name) for name in MODELS], initial="dpseg")
    measure = forms.ChoiceField(choices=MEASURES.items(), initial=DEFAULT_MEASURE, label="Score to raise")
    rounds = forms.IntegerField(
        initial=DEFAULT_ROUNDS, min_value=2, max_value=MOST_ROUNDS, label="Settings to try"
    )
    size = forms.IntegerField(
        initial=DEFAULT_SAMPLE, min_value=1, max_value=LARGEST_SAMPLE, label="Sentences in the sample"
    )
    field_order = ["model", "measure", "rounds", "size"]

    def clean(self) -> None:
        self.cleaned_data["held"] = {name: self.cleaned_data.pop(name) for name in ("graphemes", "lemmas")}


class ReferenceForm(forms.Form):
    words = ContentField(required=False, help_text="A table of id and words, with spaces between the words")
    links = ContentField(
        required=False, help_text="A table of id and links: 0-1 for a sure link, 0?1 for a possible one"
    )

    def __init__(self, project: Project, *args: Any) -> None:
        super().__init__(*args)
        texts = project.corpora.filter(withdrawn=False).only("project", "name")
        self.fields = {"corpus": forms.ModelChoiceField(texts, empty_label=None, label="Text")} | self.fields
