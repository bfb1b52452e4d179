from django.contrib.auth.views import LogoutView, PasswordResetConfirmView
from django.urls import path, reverse_lazy

from lexicon_app.projects.api.projects import Projects
from lexicon_app.projects.api.tokens import Tokens
from lexicon_app.projects.forms import NewPasswordForm
from lexicon_app.projects.views import accounts, members, projects
from lexicon_app.web.routing import project_pages, resource, site_api, under

reset = PasswordResetConfirmView.as_view(
    form_class=NewPasswordForm,
    template_name="projects/password.html",
    post_reset_login=True,
    success_url=reverse_lazy("projects"),
)

urlpatterns = [
    path("", projects.project_list, name="projects"),
    path("sign-in/", accounts.SignIn.as_view(), name="login"),
    path("sign-out/", LogoutView.as_view(), name="logout"),
    path("setup/<slug:secret>/", accounts.invitation, name="setup"),
    path("invitation/<slug:secret>/", accounts.invitation, name="invitation"),
    path("reset/<uidb64>/<token>/", reset, name="reset"),
    path("account/", accounts.account, name="account"),
    path("account/password/", accounts.change_password, name="change_password"),
    path("account/tokens/<int:token_id>/revoke/", accounts.revoke_token, name="revoke_token"),
    project_pages(
        path("", projects.overview, name="project"),
        path("settings/", projects.project_settings, name="settings"),
        path("settings/erase/", projects.erase, name="erase_project"),
        under(
            "settings/members/",
            path("", members.members, name="members"),
            path("<int:membership_id>/", members.member, name="member"),
            path("invite/", members.new_invitation, name="invite"),
            path("invite/<int:invitation_id>/revoke/", members.revoke_invitation, name="revoke_invitation"),
        ),
    ),
    site_api(resource("tokens", Tokens, "api-token"), resource("projects", Projects, "api-project")),
]
