from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm

from lexicon_app.credentials import guess_password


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
