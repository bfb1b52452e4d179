from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon_app.lexicon.deciding import adjudicate
from lexicon_app.models.entries import STATUS_OF
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.web.api import checked


class DecisionSerializer(serializers.Serializer):
    entry = serializers.UUIDField()
    decision = serializers.ChoiceField(list(STATUS_OF))
    note = serializers.CharField(max_length=1000, allow_blank=True, default="")


class DecisionViewSet(ProjectViewSet):
    """Adjudication. A decision settles the entry's status, and its verdicts are kept."""

    @extend_schema(request=DecisionSerializer, responses={201: DecisionSerializer})
    def create(self, request: Request, project_id: int) -> Response:
        posted = checked(DecisionSerializer, request.data)
        entry = get_object_or_404(self.project.entries, uuid=posted["entry"], withdrawn=False)
        adjudicate(entry, user=request.user, decision=posted["decision"], note=posted["note"])
        return Response(DecisionSerializer(posted).data, status=201)
