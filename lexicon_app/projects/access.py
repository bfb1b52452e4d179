"""Who may see a project. Every page and endpoint gets its project from here."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.viewsets import GenericViewSet

from lexicon_app.models import Membership, Project, Role
from lexicon_app.projects.follow_ups import await_follow_ups

View = Callable[..., HttpResponseBase]


def membership_for(user: Any, project_id: int, role: Role, *, at_once: bool = False) -> Membership:
    """An outsider gets a 404, and so cannot tell that the project exists."""
    membership = get_object_or_404(
        Membership.objects.select_related("project"), user=user, project=project_id
    )
    if not Role(membership.role).covers(role):
        raise PermissionDenied(f"Only the project's {role}s can do this.")
    if not at_once:
        await_follow_ups(membership.project)
    return membership


def project_view(role: Role = Role.LINGUIST) -> Callable[[View], View]:
    """Turns the URL's `project_id` into a `project` argument. Templates get `request.membership`."""

    def decorate(view: View) -> View:
        @login_required
        @wraps(view)
        def checked(request: HttpRequest, project_id: int, **arguments: Any) -> HttpResponseBase:
            membership = membership_for(request.user, project_id, role)
            request.membership = membership  # type: ignore[attr-defined]
            return view(request, membership.project, **arguments)

        return checked

    return decorate


class ProjectViewSet(GenericViewSet):
    # For endpoints under `projects/<project_id>/`. Give a subclass `queryset = Model.objects.none()`:
    # the schema is drawn from it, since there is no project then.

    role = Role.LINGUIST
    roles: dict[str, Role] = {}  # the actions that need another
    at_once: set[str] = set()  # the actions that do not wait for a long change to end
    lookup_value_converter = "int"
    membership: Membership
    project: Project

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        role, at_once = self.roles.get(self.action, self.role), self.action in self.at_once
        self.membership = membership_for(request.user, kwargs["project_id"], role, at_once=at_once)
        self.project = self.membership.project
