"""The endpoints for judging a comparison."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.agreement.api.figures import PrecisionSerializer
from annotation.agreement.pooling import DEFAULT_TOP, pool_session, precision_by_trial
from annotation.judging.api.sessions import SessionSerializer
from lexicon_app.models.research import KEPT_ENTRIES
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.web.api import checked


class PoolSerializer(serializers.Serializer):
    top = serializers.IntegerField(default=DEFAULT_TOP, min_value=1, max_value=KEPT_ENTRIES)


class TrialPrecisionSerializer(serializers.Serializer):
    run = serializers.IntegerField()
    name = serializers.CharField()
    precision = PrecisionSerializer()


class Pooling(ProjectViewSet):
    pagination_class = None

    @extend_schema(request=PoolSerializer, responses={201: SessionSerializer})
    def pool(self, request: Request, project_id: int, comparison_id: int) -> Response:
        """Open one blind session on the top entries of all the comparison's runs."""
        comparison = get_object_or_404(self.project.comparisons, pk=comparison_id)
        session = pool_session(comparison, **checked(PoolSerializer, request.data))
        counted = self.project.sessions.with_entry_count().get(pk=session.pk)
        return Response(SessionSerializer(counted).data, status=201)

    @extend_schema(responses=TrialPrecisionSerializer(many=True))
    def precision(self, request: Request, project_id: int, comparison_id: int) -> Response:
        """Each run's precision by rank."""
        comparison = get_object_or_404(self.project.comparisons, pk=comparison_id)
        rows = [
            {"run": trial.pk, "name": str(trial), "precision": precision}
            for trial, precision in precision_by_trial(comparison)
        ]
        return Response(TrialPrecisionSerializer(rows, many=True).data)
