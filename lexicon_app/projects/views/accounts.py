from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lexicon_app.models import ApiToken
from lexicon_app.projects import accounts
from lexicon_app.projects.forms import AccountForm, ChangedPasswordForm, SignInForm, TokenForm


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "projects/login.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        # The command names the laptop's folders, which are nobody else's business.
        laptop = not settings.SITE_URL and not settings.REDIS_URL
        local = laptop and self.request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1")
        return super().get_context_data(**context, set_up=User.objects.exists(), at_the_laptop=local)


def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = accounts.find_invitation(secret)
    form = AccountForm(request.POST if request.method == "POST" else None)
    user: Any = request.user
    if request.method == "POST" and (user.is_authenticated or form.is_valid()):
        user = user if user.is_authenticated else form.save(commit=False)
        accounts.accept(invitation, user)
        login(request, user)
        return redirect("project", invitation.project_id) if invitation.project_id else redirect("projects")
    context = {"form": form, "invitation": invitation, "member": accounts.adds_nothing(invitation, user)}
    return render(request, "projects/invitation.html", context)


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user: Any = request.user
    form = TokenForm(request.POST or None)
    secret = accounts.create_token(user, form.cleaned_data["name"])[1] if form.is_valid() else None
    context = {
        "form": TokenForm() if secret else form,
        "secret": secret,
        "tokens": user.api_tokens.order_by("id"),
    }
    return render(request, "projects/account.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    ApiToken.objects.filter(user=request.user.pk, pk=token_id).delete()
    messages.success(request, "The token no longer works.")
    return redirect("account")


@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    user: Any = request.user
    form = ChangedPasswordForm(user, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password has been changed.")
        return redirect("account")
    return render(request, "projects/password.html", {"form": form, "validlink": True})
