from django.http import FileResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from lexicon_app.exports.downloads import exported
from lexicon_app.formats.writers.registry import EXPORTS
from lexicon_app.lexicon.api.entries import FilterSerializer
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.web.api import checked


class ExportSerializer(FilterSerializer):
    language = serializers.CharField(
        required=False, help_text="A tag, for the `html` and `phone` dictionaries."
    )


class Exports(ProjectViewSet):
    lookup_field, lookup_value_converter = "name", "slug"

    @extend_schema(
        parameters=[ExportSerializer, OpenApiParameter("name", location="path", enum=list(EXPORTS))],
        responses={(200, "*/*"): bytes},
    )
    def retrieve(self, request: Request, project_id: int, name: str) -> FileResponse:
        """The lexicon or the texts as a file."""
        return exported(self.project, name, checked(ExportSerializer, request.query_params))
