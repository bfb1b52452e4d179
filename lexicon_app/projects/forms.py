from typing import Any

from django import forms
from django.contrib.auth.forms import (
    AuthenticationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UserCreationForm,
)
from django.db import transaction

from lexicon_app.models import ApiToken, Project, Role
from lexicon_app.projects.access_notes import note_password
from lexicon_app.projects.credentials import guess_password
from lexicon_app.web.forms import Amending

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


class ProjectForm(Amending, forms.ModelForm):
    class Meta:
        model = Project
        fields = ["name", "language", "language_tag"]
        labels = {"name": "Project name"}
        help_texts = {
            "language_tag": "The writing system's code in FLEx, such as mdw-fonipa. Exports carry it.",
        }


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices, initial=Role.LINGUIST)


class InvitationForm(RoleForm):
    place = forms.UUIDField(required=False)


class NewPasswordForm(SetPasswordForm):
    @transaction.atomic
    def save(self, commit: bool = True) -> Any:
        """Whoever knew the old password may have made a token with it."""
        ApiToken.objects.filter(user=self.user.pk).delete()
        user = super().save(commit)
        note_password(user)
        return user


class ChangedPasswordForm(NewPasswordForm, PasswordChangeForm):
    pass


class AccountForm(UserCreationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Letters and digits, with no spaces."
        self.fields["password1"].help_text = "At least 8 characters."
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request
        with guess_password(self.request, self.cleaned_data.get("username", "")):
            return super().clean()


class TokenForm(forms.Form):
    name = forms.CharField(max_length=80, label="What the token is for")
