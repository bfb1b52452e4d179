from typing import Any

from django import forms
from django.conf import settings

from annotation.models import Speaker
from lexicon_app.models import Project
from lexicon_app.web.forms import Amending
from lexicon_app.web.language_names import language_name


class SpeakerForm(Amending, forms.ModelForm):
    language = forms.ChoiceField(
        choices=[("", "Same as the phone"), *settings.LANGUAGES],
        required=False,
        label="Language of their screens",
    )

    class Meta:
        model = Speaker
        fields = [
            "name",
            "language",
            "translation_language",
            "consent",
            "consent_date",
            "consent_note",
            "named",
        ]
        labels = {
            "consent_date": "Date of consent",
            "consent_note": "What they agreed to",
            "named": "They chose to be named in exports",
        }
        widgets = {"consent_date": forms.DateInput({"type": "date"}, "%Y-%m-%d")}

    def __init__(self, project: Project, data: Any, instance: Speaker | None = None) -> None:
        super().__init__(data, instance=instance)
        if not project.other_tags:
            del self.fields["translation_language"]
            return
        tags = [(tag, language_name(tag)) for tag in (project.gloss_tag, *project.other_tags)]
        self.fields["translation_language"] = forms.ChoiceField(
            choices=[("", "Same as their screens"), *tags],
            required=False,
            label="Language of their translations",
        )
