from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from lexicon_app.archives.downloads import MEDIA_TYPE, archive_response
from lexicon_app.archives.projects import import_project
from lexicon_app.models import Project, Role
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.projects.api.projects import ProjectSerializer
from lexicon_app.web.api import FileSerializer, checked


class ArchiveOptions(serializers.Serializer):
    withdrawn = serializers.BooleanField(default=False, help_text="Include what was withdrawn.")


class Archive(ProjectViewSet):
    role = Role.OWNER
    queryset = Project.objects.none()

    @extend_schema(parameters=[ArchiveOptions], responses={(200, MEDIA_TYPE): OpenApiTypes.BINARY})
    def retrieve(self, request: Request, project_id: int) -> StreamingHttpResponse:
        """The project, without accounts or codes. For its owners."""
        options = checked(ArchiveOptions, request.query_params)
        return archive_response(self.project, with_withdrawn=options["withdrawn"])


class Import(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=FileSerializer, responses={201: ProjectSerializer})
    def post(self, request: Request) -> Response:
        """Makes a new project of yours from a project's archive."""
        project = import_project(
            request.user, file=checked(FileSerializer, request.data)["file"].file
        ).project
        vars(project).update(role=Role.OWNER)
        return Response(ProjectSerializer(project).data, status=201)
