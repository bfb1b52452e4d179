from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict

from lexicon_app.lexicon.articles import Article
from lexicon_app.lexicon.other_meanings import PARTS, flattened
from lexicon_app.lexicon.selection import KINDS, ORDERS, STATUSES
from lexicon_app.lexicon.versions import editable_values
from lexicon_app.models import Entry, Lexeme, Project
from lexicon_app.models.entries import LONGEST_FORM, LONGEST_GLOSS, STATUS_OF
from lexicon_app.models.lexemes import LONGEST_DEFINITION, SENSE_FIELDS
from lexicon_app.web.forms import InLanguage, SearchForm, menu, refuse_orphans
from lexicon_app.web.language_names import language_name

_IPA = {"class": "ipa", "data-ipa": "", "autocapitalize": "off", "spellcheck": "false"}
_LEXEME_FIELDS = ("form", "spelling", "stem", "homonym", "kind")
_NEW = "new"


def _form_field(label: str, *, required: bool = False, longest: int = LONGEST_FORM) -> forms.CharField:
    return forms.CharField(label=label, max_length=longest, required=required, widget=forms.TextInput(_IPA))


def _meaning_field(language: str, part: str, *, required: bool = False) -> forms.CharField:
    """It names its `language` in a project that has several."""
    return forms.CharField(
        label=f"{part.capitalize()} in {language_name(language)}" if language else part.capitalize(),
        max_length=LONGEST_GLOSS if part == "gloss" else LONGEST_DEFINITION,
        required=required,
        widget=forms.TextInput({"lang": language, "dir": "auto"} if language else {}),
    )


def text_menu(project: Project) -> forms.TypedChoiceField:
    texts = [("", "All texts"), *project.corpora.filter(withdrawn=False).values_list("id", "name")]
    widget = forms.Select({"aria-label": "Text"})
    return forms.TypedChoiceField(
        label="Text", choices=texts, coerce=int, empty_value=None, required=False, widget=widget
    )


class FilterForm(SearchForm):
    status = menu("Status", STATUSES)
    kind = menu("Kind", KINDS)
    order = menu("Order", ORDERS)

    def __init__(self, project: Project, query: QueryDict, *, status: str = "all") -> None:
        super().__init__({"status": status} | query.dict())
        self.fields["text"] = text_menu(project)


class NewEntryForm(InLanguage):
    form = _form_field("Form", required=True)
    gloss = forms.CharField(max_length=LONGEST_GLOSS)
    part_of_speech = forms.CharField(max_length=40, required=False)
    settle = forms.BooleanField(required=False, label="Settle it as correct, without asking speakers")


class DecisionForm(forms.Form):
    decision = forms.ChoiceField(choices=[(name, name) for name in [*STATUS_OF, "reopen"]])
    note = forms.CharField(max_length=1000, required=False)
    seen = forms.CharField(required=False)  # the status that the page showed


class UuidsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[UUID]:
        return [forms.UUIDField().clean(text) for text in value or ()]


class TextsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[str]:
        return [forms.CharField().clean(text) for text in value or ()]


class PartsForm(forms.Form):
    """Some of a lexeme's forms and senses."""

    version = forms.CharField()
    forms = TextsField(required=False)
    senses = UuidsField(required=False)


class LexemeForm(forms.Form):
    """Each field carries the value that it was opened with, so a save sends only what was changed."""

    version = forms.CharField(widget=forms.HiddenInput)
    senses = UuidsField(required=False)
    form = _form_field("Citation form", required=True)
    spelling = _form_field("Spelling", longest=2 * LONGEST_FORM)
    stem = _form_field("Stem")
    homonym = forms.IntegerField(label="Homonym number", min_value=0, max_value=99)
    kind = forms.ChoiceField(choices=Lexeme.Kind.choices, required=False)
    another_form = _form_field("Add an inflected form or a variant")
    confirm_spelling = forms.BooleanField(required=False, label="The predicted spelling is right")

    def __init__(self, current: Article, data: QueryDict | None = None) -> None:
        self.current, project = current, current.lexeme.project
        self.language = project.gloss_tag if project.other_tags else ""
        self.others = {f"{part}:{tag}": (tag, part) for tag in project.other_tags for part in PARTS}
        self.meanings = {str(meaning.sense.uuid): meaning for meaning in current.meanings}
        self.seen = {
            id: (data or QueryDict()).get(f"{id}-seen", meaning.sense.status)
            for id, meaning in self.meanings.items()
        }
        initial = editable_values(current) | {"version": current.version, "senses": list(self.meanings)}
        for id, meaning in self.meanings.items():
            initial |= {f"{id}-{name}": getattr(meaning.sense, name) for name in SENSE_FIELDS}
            others = flattened(meaning.others)
            initial |= {f"{id}-{name}": others.get(key, "") for name, key in self.others.items()}
            initial |= {f"{id}-settle": self._seen_confirmed(id), f"{id}-seen": self.seen[id]}
        super().__init__(data, initial=initial)
        if not (current.spelling and current.spelling.predicted):
            del self.fields["confirm_spelling"]
        self.sense_ids = [*(data.getlist("senses")[:200] if data else self.meanings), _NEW]
        for id in self.sense_ids:
            self.fields |= {f"{id}-{name}": field for name, field in self._sense_fields(id).items()}
        for name, field in self.fields.items():
            field.show_hidden_initial = ":" in name or name.rpartition("-")[2] in (
                *_LEXEME_FIELDS,
                *SENSE_FIELDS,
            )

    @property
    def lexeme_fields(self) -> list[forms.BoundField]:
        return [
            self[name]
            for name in (*_LEXEME_FIELDS, "another_form", "confirm_spelling")
            if name in self.fields
        ]

    @property
    def sense_fields(self) -> list[list[forms.BoundField]]:
        return [
            [self[f"{id}-{name}"] for name in (*SENSE_FIELDS, *self.others, "settle")]
            for id in self.sense_ids
        ]

    def clean(self) -> None:
        data = self.cleaned_data
        if not data.get(f"{_NEW}-gloss") and any(
            data.get(f"{_NEW}-{name}") for name in (*SENSE_FIELDS, *self.others)
        ):
            self.add_error(f"{_NEW}-gloss", "The new sense needs a gloss.")
        refuse_orphans(self)

    def changes(self) -> dict[str, Any]:
        """The arguments of `edit_lexeme`."""
        data = self.cleaned_data
        values = {name: data[name] for name in _LEXEME_FIELDS if name in self.changed_data}
        if data.get("confirm_spelling"):
            values["spelling"] = data["spelling"]
        if data["another_form"]:
            forms = dict(self.current.forms)
            corrected = self.current.lexeme.form if data["form"] not in forms else None
            values["forms"] = [*(form for form in forms if form != corrected), data["another_form"]]
        senses = [changed for id in self.sense_ids if (changed := self._sense_changes(id, "form" in values))]
        return values | {"version": data["version"], "senses": senses}

    def rebased(self, current: Article) -> "LexemeForm":
        """On today's version, with what was typed here, so that a second save undoes nobody's work."""
        fresh, data = LexemeForm(current), QueryDict(mutable=True)
        for field in fresh:
            typed = field.name in self.changed_data and field.name not in ("version", "senses")
            value = self[field.name].data if typed else field.initial
            data.setlist(
                field.name, value if isinstance(value, list) else ["" if value is None else str(value)]
            )
            data[field.html_initial_name] = "" if field.initial is None else str(field.initial)
        return LexemeForm(current, data)

    def _seen_confirmed(self, id: str) -> bool:
        return self.seen.get(id) == Entry.Status.CONFIRMED

    def _sense_fields(self, id: str) -> dict[str, forms.Field]:
        settle = "Keep it confirmed if I correct it" if self._seen_confirmed(id) else "Settle it as correct"
        return {
            "gloss": _meaning_field(self.language, "gloss", required=id != _NEW),
            "part_of_speech": forms.CharField(label="Part of speech", max_length=40, required=False),
            "definition": _meaning_field(self.language, "definition"),
            **{name: _meaning_field(*key) for name, key in self.others.items()},
            "settle": forms.BooleanField(label=settle, required=False),
            "seen": forms.CharField(required=False, widget=forms.HiddenInput),
        }

    def _sense_changes(self, id: str, form_changed: bool) -> dict[str, Any]:
        data = self.cleaned_data
        changed = {name: data[f"{id}-{name}"] for name in SENSE_FIELDS if f"{id}-{name}" in self.changed_data}
        for name, (tag, part) in self.others.items():
            if f"{id}-{name}" in self.changed_data:
                changed.setdefault("other_meanings", {}).setdefault(tag, {})[part] = data[f"{id}-{name}"]
        if id == _NEW:
            return changed and changed | {"settle": data[f"{id}-settle"]}
        settle = data[f"{id}-settle"]
        if self._seen_confirmed(id):  # the box only keeps what still holds
            holds = self.meanings[id].sense.status == Entry.Status.CONFIRMED
            settle = settle and holds and (form_changed or "gloss" in changed)
        if settle:
            changed |= {"settle": True, "seen": data[f"{id}-seen"]}
        return changed and changed | {"id": UUID(id)}
