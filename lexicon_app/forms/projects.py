from django import forms

from lexicon_app.models import Project, Role


class NewProjectForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = ["name"]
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
