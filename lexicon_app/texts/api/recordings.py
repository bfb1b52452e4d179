from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon_app.errors import UserError
from lexicon_app.models import Recording
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.texts import recordings
from lexicon_app.web.api import FileSerializer, checked
from lexicon_app.web.requests import row_with_id


class RecordingSerializer(serializers.ModelSerializer):
    corpus = serializers.IntegerField(
        source="corpus_id", allow_null=True, help_text="Its text. With null, every text that names it."
    )

    class Meta:
        model = Recording
        fields = ["id", "name", "duration_ms", "corpus"]
        read_only_fields = ["name", "duration_ms"]


class FilesSerializer(serializers.Serializer):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), min_length=1)


class StoredSerializer(serializers.Serializer):
    recordings = RecordingSerializer(many=True)
    refused = serializers.ListField(child=serializers.CharField(), help_text="Each damaged file, and why.")


class Recordings(mixins.ListModelMixin, mixins.DestroyModelMixin, ProjectViewSet):
    """Audio or video files, matched to utterances by name."""

    queryset = Recording.objects.none()
    serializer_class = RecordingSerializer
    parser_classes = [JSONParser, MultiPartParser]

    def get_queryset(self) -> Any:
        return self.project.recordings.all()

    @extend_schema(request={"multipart/form-data": FileSerializer})
    def create(self, request: Request, project_id: int) -> Response:
        file = checked(FileSerializer, request.data)["file"]
        if len(request.FILES.getlist("file")) > 1:
            raise UserError("Send one file here, or several as `files` to recordings/batch/.")
        (added,) = recordings.add_recordings(self.project, [file])
        return Response(self.get_serializer(added).data, status=201)

    @extend_schema(request=FilesSerializer, responses={201: StoredSerializer})
    @action(["post"], detail=False, parser_classes=[MultiPartParser])
    def batch(self, request: Request, project_id: int) -> Response:
        """Add many. A damaged one holds up no other."""
        stored = recordings.store_recordings(self.project, checked(FilesSerializer, request.data)["files"])
        return Response(StoredSerializer(stored).data, status=201)

    def partial_update(self, request: Request, project_id: int, pk: int) -> Response:
        """Say which text it belongs to."""
        recording, data = self.get_object(), checked(RecordingSerializer, request.data, partial=True)
        if "corpus_id" in data:
            chosen = data["corpus_id"]
            corpus = None if chosen is None else row_with_id(self.project.corpora.all(), str(chosen))
            recordings.rematch(recording, corpus)
        return Response(self.get_serializer(recording).data)

    def perform_destroy(self, instance: Recording) -> None:
        recordings.remove_recordings([instance])
