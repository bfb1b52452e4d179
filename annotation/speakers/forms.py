from django import forms
from django.conf import settings

from annotation.models import Speaker


class SpeakerForm(forms.ModelForm):
    language = forms.ChoiceField(
        choices=[("", "Same as the phone"), *settings.LANGUAGES],
        required=False,
        label="Language of their screens",
    )

    class Meta:
        model = Speaker
        fields = ["name", "language", "consent", "consent_date", "consent_note", "named"]
        labels = {
            "consent_date": "Date of consent",
            "consent_note": "What they agreed to",
            "named": "They chose to be named in exports",
        }
        widgets = {"consent_date": forms.DateInput({"type": "date"}, "%Y-%m-%d")}
