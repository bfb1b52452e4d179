from collections.abc import Sequence
from typing import Any

from django import forms

from induction.spacing import SPACINGS
from lexicon_app.formats.documents import LANGUAGE, ROLES, SEVERAL, Choice, Mapping
from lexicon_app.formats.limits import MAX_CELL_LENGTH
from lexicon_app.formats.source import clean
from lexicon_app.models import Project, Slip, Upload, Utterance
from lexicon_app.texts.previews import Preview
from lexicon_app.web.forms import Amending, InLanguage
from lexicon_app.web.language_names import language_name

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "gb18030": "Chinese (GB18030)",
}


class SpacingForm(forms.Form):
    spacing = forms.ChoiceField(choices=list(SPACINGS.items()), label="Spaces in the transcription")


class ReadingForm(Amending, SpacingForm):
    letters = forms.CharField(
        max_length=100,
        required=False,
        label="Marks that are letters",
        help_text="Such as ? for a glottal stop. Others are ignored.",
    )
    remarks = forms.CharField(
        max_length=100,
        required=False,
        label="Brackets that hold remarks",
        help_text="Any of () [] {} <>. No model sees a remark, such as (laughs). Other brackets hold speech.",
    )
    keep_case = forms.BooleanField(required=False, label="Capitals are phonemes of their own")


class PreviewForm(SpacingForm):
    """Only ever shown: the reader checks what comes back, since only it knows the file's tiers."""

    def __init__(self, preview: Preview, partners: Sequence[Upload], partner: Upload | None) -> None:
        mapping = preview.document.mapping
        initial: dict[str, Any] = preview.menus | {"partner": partner and partner.pk}
        known = [choice.name for choice in preview.document.choices]
        for role in ROLES:
            if initial[role] not in known:
                initial[role], *initial[f"also_{role}"] = initial[role].split(SEVERAL)
        super().__init__(initial=initial)
        tiers = [(choice.name, f"{choice.name} ({choice.filled:,})") for choice in preview.document.choices]
        tiers += [(initial[role], initial[role]) for role in ROLES if initial[role] not in ("", *known)]
        menus: dict[str, tuple[str, list[Any]]] = {
            "transcription": ("Transcription", tiers),
            "translation": ("Translation", [("", "None"), *tiers]),
            "spelling": ("The community's spelling", [("", "None"), *tiers]),
        }
        if lines := preview.document.glossing.choices:
            listed = [(name, f"{name} ({size:,})") for name, size in lines]
            menus["glosses"] = ("Glosses of its words", [("", "None"), *listed])
        if partners:
            menus = {
                "partner": (
                    "Translations, line for line",
                    [("", "None"), *((item.pk, item.name) for item in partners)],
                )
            }
        if preview.similar:
            menus["replace"] = (
                f"Is this a version of “{preview.similar.name}”?",
                [("yes", "Update that text"), ("no", "Add this separately")],
            )
        if mapping.encoding:
            menus["encoding"] = ("Encoding", list(({mapping.encoding: mapping.encoding} | ENCODINGS).items()))
        fields = {
            name: forms.ChoiceField(label=label, choices=choices, required=False)
            for name, (label, choices) in menus.items()
        }
        self.fields = fields | self.fields
        self.further = FurtherTiersForm(initial, tiers if len(tiers) > 2 and not partners else [])
        self.languages = LanguagesForm(mapping, preview.document.choices)


class LanguagesForm(forms.Form):
    """The language of each further translation, in a text's or a word list's preview."""

    def __init__(self, mapping: Mapping, choices: Sequence[Choice]) -> None:
        super().__init__(initial=mapping.menus)
        samples = {choice.name: " · ".join(choice.samples)[:60] for choice in choices}
        for number, (name, tag) in enumerate((mapping.languages or {}).items()):
            self.fields[LANGUAGE + name] = forms.CharField(
                label=f"{name}: {language_name(tag) if tag else 'not kept'}",
                required=False,
                help_text=samples.get(name, ""),
                widget=forms.TextInput({"id": f"language-{number}", "autocapitalize": "off"}),
            )


class FurtherTiersForm(forms.Form):
    """For speakers whose tiers have names of their own."""

    def __init__(self, initial: dict[str, Any], tiers: list[tuple[str, str]]) -> None:
        super().__init__(initial=initial)
        taken = [initial[role] for role in ROLES]
        free = [(name, label) for name, label in tiers if name not in taken]
        self.in_use = any(initial.get(f"also_{role}") for role in ROLES)
        for role in (role for role in ROLES if initial[role] and free):
            self.fields[f"also_{role}"] = forms.MultipleChoiceField(
                label=f"More {role}s", choices=free, required=False, widget=forms.CheckboxSelectMultiple
            )


class UtteranceForm(InLanguage):
    transcription = forms.CharField(
        max_length=MAX_CELL_LENGTH,
        show_hidden_initial=True,
        widget=forms.Textarea({"rows": 2, "class": "ipa", "data-ipa": ""}),
    )

    def __init__(self, project: Project, utterance: Utterance, data: Any) -> None:
        self.tags = {LANGUAGE + tag: tag for tag in project.other_tags}
        others = {name: utterance.translation_in(tag) for name, tag in self.tags.items()}
        super().__init__(project, data, vars(utterance) | others)
        for name, tag in {"translation": project.gloss_tag, **self.tags}.items():
            self.fields[name] = forms.CharField(
                label=f"Translation into {language_name(tag)}" if self.tags else "Translation",
                max_length=MAX_CELL_LENGTH,
                required=False,
                show_hidden_initial=True,
                widget=forms.Textarea({"rows": 2, "dir": "auto", "lang": tag}),
            )

    def changes(self) -> dict[str, Any]:
        """The arguments of `correct_utterance`. Only what this page changed, so that it undoes no other's."""
        changed = {name: self.cleaned_data[name] for name in self.changed_data if name != "language"}
        others = {tag: changed.pop(name) for name, tag in self.tags.items() if name in changed}
        return changed | ({"other_translations": others} if others else {})

    def catch_up(self, utterance: Utterance) -> list[str]:
        """What was saved meanwhile in the fields that this page changed. Sent again, it replaces that."""
        now = vars(utterance) | {name: utterance.translation_in(tag) for name, tag in self.tags.items()}
        data, unseen = dict(self.data.items()), []
        for name in self.changed_data:
            shown = self[name].html_initial_name
            if shown in data and clean(now[name]) not in map(clean, (data[shown], data.get(name, ""))):
                unseen.append(f"{self[name].label} is now “{now[name]}”.")
                data[shown] = now[name]
        self.data = data
        return unseen


class SlipForm(forms.Form):
    outcome = forms.ChoiceField(choices=Slip.Outcome.choices)
