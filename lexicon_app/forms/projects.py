from django import forms

from lexicon_app.models import Project, Role

_GLOSS_LANGUAGES = {
    "en": "English",
    "fr": "French",
    "es": "Spanish",
    "pt": "Portuguese",
    "id": "Indonesian",
    "ru": "Russian",
    "de": "German",
    "it": "Italian",
    "zh": "Chinese",
    "ar": "Arabic",
    "hi": "Hindi",
    "sw": "Swahili",
    "und": "Another (name it under Settings)",
}


class NewProjectForm(forms.ModelForm):
    gloss_tag = forms.ChoiceField(
        choices=list(_GLOSS_LANGUAGES.items()), label="Language of the translations"
    )

    class Meta:
        model = Project
        fields = ["name", "gloss_tag"]
        labels = {"name": "Project name"}


class ProjectForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = ["name", "language", "language_tag", "gloss_tag"]
        labels = {"name": "Project name", "gloss_tag": "Translations' language tag"}
        help_texts = {
            "language_tag": "The writing system's code in FLEx, such as mdw-fonipa. Exports carry it.",
            "gloss_tag": "Such as en or fr. Exports and lemmas use it.",
        }


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices, initial=Role.LINGUIST)
