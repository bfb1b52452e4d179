from typing import Any

from django.db.models import F
from rest_framework import mixins, serializers
from rest_framework.viewsets import GenericViewSet

from lexicon_app.models import Project, Role
from lexicon_app.projects.access import membership_for
from lexicon_app.projects.lifecycle import create_project
from lexicon_app.signals import language_chosen


class ProjectSerializer(serializers.ModelSerializer):
    role = serializers.ChoiceField(Role.choices, read_only=True)
    other_tags = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="The further languages of its translations."
    )

    class Meta:
        model = Project
        fields = [
            *("id", "name", "language", "language_tag", "gloss_tag", "other_tags"),
            *("role", "current_run", "created"),
        ]
        read_only_fields = ["current_run"]


class Projects(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    GenericViewSet,
):
    """The projects that you are a member of."""

    queryset = Project.objects.none()
    serializer_class = ProjectSerializer
    lookup_value_converter = "int"
    lookup_url_kwarg = "project_id"
    http_method_names = ["get", "post", "patch", "head", "options"]

    def get_queryset(self) -> Any:
        projects = Project.objects.filter(memberships__user=self.request.user.pk)
        return projects.annotate(role=F("memberships__role")).order_by("id")

    def get_object(self) -> Project:
        membership_for(
            self.request.user,
            self.kwargs["project_id"],
            Role.LINGUIST if self.request.method == "PATCH" else Role.SPEAKER,
        )
        return super().get_object()

    def perform_create(self, serializer: Any) -> None:
        serializer.instance = self.get_queryset().get(
            pk=create_project(self.request.user, **serializer.validated_data).pk
        )

    def perform_update(self, serializer: Any) -> None:
        # Only the fields that were sent, so that a run finishing meanwhile is not undone.
        changes = dict(serializer.validated_data)
        if tag := changes.pop("gloss_tag", ""):
            language_chosen.send(Project, project=serializer.instance, tag=tag)
        Project.objects.filter(pk=serializer.instance.pk).update(**changes)
        serializer.instance = self.get_object()
