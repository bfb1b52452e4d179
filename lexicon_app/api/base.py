from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.serializers import BaseSerializer
from rest_framework.viewsets import GenericViewSet

from lexicon_app.access import membership_for
from lexicon_app.models import Membership, Project, Role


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


class SearchSerializer(serializers.Serializer):
    q = serializers.CharField(required=False, allow_blank=True, help_text="Text to find in either language.")
    exact = serializers.BooleanField(required=False, help_text="Match diacritics too.")


class FileSerializer(serializers.Serializer):
    file = serializers.FileField(allow_empty_file=True)


def checked(serializer: type[BaseSerializer], data: Any, **more: Any) -> Any:
    instance = serializer(data=data, **more)
    instance.is_valid(raise_exception=True)
    return instance.validated_data
