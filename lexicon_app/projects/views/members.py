from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from lexicon_app.errors import UserError
from lexicon_app.models import Project, Role
from lexicon_app.projects.access import project_view
from lexicon_app.projects.forms import InvitationForm, RoleForm
from lexicon_app.projects.members import change_role, invite_member
from lexicon_app.web.network import site_url
from lexicon_app.web.requests import cleaned


@project_view()
def members(request: HttpRequest, project: Project) -> HttpResponse:
    return _page(request, project)


@project_view(Role.OWNER)
def new_invitation(request: Any, project: Project) -> HttpResponse:
    if request.method != "POST":
        return redirect("members", project.pk)
    path = invite_member(request.membership, **cleaned(InvitationForm(request.POST)))
    return _page(request, project, link=site_url(request) + path)


@project_view(Role.OWNER)
@require_POST
def revoke_invitation(request: HttpRequest, project: Project, invitation_id: int) -> HttpResponse:
    get_object_or_404(project.invitations, pk=invitation_id).delete()
    messages.success(request, "That link no longer works.")
    return redirect("members", project.pk)


@project_view(Role.OWNER)
@require_POST
def member(request: HttpRequest, project: Project, membership_id: int) -> HttpResponse:
    membership = get_object_or_404(project.memberships, pk=membership_id)
    role = None if "remove" in request.POST else cleaned(RoleForm(request.POST))["role"]
    if role and membership.role not in (role, request.POST.get("shown", membership.role)):
        raise UserError(f"Their role was changed to {membership.role} meanwhile, so nothing was saved.")
    change_role(membership, role)
    messages.success(request, "Saved.")
    return redirect("projects") if membership.user == request.user else redirect("members", project.pk)


def _page(request: HttpRequest, project: Project, link: str = "") -> HttpResponse:
    context = {
        "project": project,
        "members": project.memberships.select_related("user").order_by("id"),
        "invitations": project.invitations.filter(expires__gt=timezone.now()).order_by("id"),
        "roles": Role.choices,
        "form": RoleForm(),
        "link": link,
    }
    return render(request, "projects/members.html", context)
