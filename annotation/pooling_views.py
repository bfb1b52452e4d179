"""The page and the endpoints for judging a comparison."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.figures import PrecisionSerializer
from annotation.api.sessions import SessionSerializer
from annotation.pooling import DEFAULT_TOP, judged_depth, pool_session, precision_by_trial
from induction.experiments.curves import precision_figures
from lexicon_app.access import project_view
from lexicon_app.api.base import ProjectViewSet, checked
from lexicon_app.models import Project
from lexicon_app.models.research import KEPT_ENTRIES
from lexicon_app.research.figures import drawn


class PoolForm(forms.Form):
    top = forms.IntegerField(
        initial=DEFAULT_TOP, min_value=1, max_value=KEPT_ENTRIES, label="Entries from each run"
    )


@project_view()
def page(request: HttpRequest, project: Project, comparison_id: int) -> HttpResponse:
    comparison = get_object_or_404(project.comparisons, pk=comparison_id)
    form = PoolForm(request.POST or None)
    if form.is_valid():
        return redirect("session", project.pk, pool_session(comparison, **form.cleaned_data).pk)
    precisions = precision_by_trial(comparison)
    depth = judged_depth([precision for _, precision in precisions])
    curves = [
        (trial, [point for point in precision.points if point.k <= depth]) for trial, precision in precisions
    ]
    strict = [(trial.plan, [(point.k, point.strict) for point in points]) for trial, points in curves]
    context = {
        "project": project,
        "comparison": comparison,
        "form": form,
        "depth": depth,
        "rows": [(trial, points[-1] if points else None) for trial, points in curves],
        "figures": drawn(precision_figures(strict)),
    }
    return render(request, "research/judging.html", context)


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
        return Response(SessionSerializer(session).data, status=201)

    @extend_schema(responses=TrialPrecisionSerializer(many=True))
    def precision(self, request: Request, project_id: int, comparison_id: int) -> Response:
        """Each run's precision by rank."""
        comparison = get_object_or_404(self.project.comparisons, pk=comparison_id)
        rows = [
            {"run": trial.pk, "name": str(trial), "precision": precision}
            for trial, precision in precision_by_trial(comparison)
        ]
        return Response(TrialPrecisionSerializer(rows, many=True).data)


_API = "api/v1/projects/<int:project_id>/comparisons/<int:comparison_id>"
urlpatterns = [
    path("projects/<int:project_id>/research/<int:comparison_id>/judging/", page, name="comparison_judging"),
    path(f"{_API}/session/", Pooling.as_view({"post": "pool"})),
    path(f"{_API}/precision/", Pooling.as_view({"get": "precision"})),
]
