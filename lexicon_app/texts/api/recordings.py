from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon_app.models import Recording
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.texts import recordings
from lexicon_app.web.api import FileSerializer, checked


class RecordingSerializer(serializers.ModelSerializer):
    class Meta:
        model = Recording
        fields = ["id", "name", "duration_ms"]


class Recordings(mixins.ListModelMixin, mixins.DestroyModelMixin, ProjectViewSet):
    """WAV, FLAC or MP3, matched to utterances by name."""

    queryset = Recording.objects.none()
    serializer_class = RecordingSerializer
    parser_classes = [MultiPartParser]

    def get_queryset(self) -> Any:
        return self.project.recordings.all()

    @extend_schema(request=FileSerializer)
    def create(self, request: Request, project_id: int) -> Response:
        (added,) = recordings.add_recordings(self.project, [checked(FileSerializer, request.data)["file"]])
        return Response(self.get_serializer(added).data, status=201)

    def perform_destroy(self, instance: Recording) -> None:
        recordings.remove_recordings([instance])
