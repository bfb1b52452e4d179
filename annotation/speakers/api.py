from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.models import Speaker
from annotation.speakers.codes import issue_code, revoke_code
from annotation.speakers.roster import add_speaker, enrol_members, update_speaker
from lexicon_app.projects.access import ProjectViewSet


class SpeakerSerializer(serializers.ModelSerializer):
    public_name = serializers.CharField(read_only=True, help_text="As figures and exports name them.")

    class Meta:
        model = Speaker
        fields = [
            *("id", "name", "public_name", "language", "translation_language"),
            *("consent", "consent_date", "consent_note", "named"),
        ]


class CodeSerializer(serializers.Serializer):
    code = serializers.CharField(help_text="To type at /join/. It is shown only this once.")


class SpeakerViewSet(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    ProjectViewSet,
):
    """The people who judge. They need no account."""

    queryset = Speaker.objects.none()
    serializer_class = SpeakerSerializer

    def get_queryset(self) -> QuerySet[Speaker]:
        enrol_members(self.project)
        return self.project.speakers.filter(withdrawn=False)

    def perform_create(self, serializer: Any) -> None:
        serializer.instance = add_speaker(self.project, **serializer.validated_data)

    def perform_update(self, serializer: Any) -> None:
        update_speaker(serializer.instance, **serializer.validated_data)

    @extend_schema(request=None, responses={201: CodeSerializer})
    @action(detail=True, methods=["post"])
    def code(self, request: Request, project_id: int, pk: int) -> Response:
        """Makes a code to join by, in place of the old one."""
        return Response({"code": issue_code(self.get_object())}, status=201)

    @extend_schema(request=None, responses={204: None})
    @code.mapping.delete
    def revoke(self, request: Request, project_id: int, pk: int) -> Response:
        revoke_code(self.get_object())
        return Response(status=204)
