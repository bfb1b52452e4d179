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

View = Callable[..., HttpResponseBase]


def membership_for(user: Any, project_id: int, role: Role) -> Membership:
    """An outsider gets a 404, and so cannot tell that the project exists."""
    membership = get_object_or_404(
        Membership.objects.select_related("project"), user=user, project=project_id
    )
    if not Role(membership.role).covers(role):
        raise PermissionDenied(f"Only the project's {role}s can do this.")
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
    lookup_value_converter = "int"
    membership: Membership
    project: Project

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.membership = membership_for(
            request.user, kwargs["project_id"], self.roles.get(self.action, self.role)
        )
        self.project = self.membership.project
