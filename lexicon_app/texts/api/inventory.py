from dataclasses import asdict

from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.texts import inventory
from lexicon_app.texts.downloads import profile_download
from lexicon_app.web.api import FileSerializer, checked
from lexicon_app.web.requests import name_and_bytes


class SymbolSerializer(serializers.Serializer):
    text = serializers.CharField()
    frequency = serializers.IntegerField()
    rare = serializers.BooleanField()


class InventorySerializer(serializers.Serializer):
    multigraphs = serializers.ListField(child=serializers.CharField())
    merges = serializers.DictField(
        child=serializers.CharField(allow_blank=True), help_text="What to read each symbol as."
    )
    ignore_tone = serializers.BooleanField()
    symbols = SymbolSerializer(many=True, read_only=True)


class Inventory(ProjectViewSet):
    serializer_class = InventorySerializer

    def retrieve(self, request: Request, project_id: int) -> Response:
        """The phonemes of the texts, and how they are read."""
        shown = asdict(self.project.inventory) | {"symbols": inventory.symbols(self.project)}
        return Response(self.get_serializer(shown).data)

    def partial_update(self, request: Request, project_id: int) -> Response:
        inventory.change_inventory(self.project, **checked(InventorySerializer, request.data, partial=True))
        return self.retrieve(request, project_id)

    @extend_schema(responses={(200, "text/tab-separated-values"): bytes})
    def profile(self, request: Request, project_id: int) -> FileResponse:
        """The inventory as an orthography profile."""
        return profile_download(self.project)

    @extend_schema(request={"multipart/form-data": FileSerializer})
    def import_profile(self, request: Request, project_id: int) -> Response:
        """Add a profile's multigraphs and merges."""
        inventory.import_profile(self.project, *name_and_bytes(checked(FileSerializer, request.data)["file"]))
        return self.retrieve(request, project_id)
