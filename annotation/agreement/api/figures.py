"""Agreement and precision."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from annotation.agreement.figures import Agreement, agreement
from annotation.agreement.precision import RANKINGS, precision_by_rank
from annotation.judging.api.verdicts import LARGEST_NUMBER
from lexicon_app.errors import UserError
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.web.api import checked
from lexicon_app.web.paging import page_of

_PAIRS = 200  # all those of twenty speakers


class EstimateSerializer(serializers.Serializer):
    n = serializers.IntegerField(help_text="The entries that it rests on.")
    value = serializers.FloatField(allow_null=True)
    low = serializers.FloatField(allow_null=True, help_text="Of the 95% interval.")
    high = serializers.FloatField(allow_null=True)
    why = serializers.CharField(allow_blank=True, help_text="Why the value or the interval is missing.")


class PairSerializer(serializers.Serializer):
    first = serializers.CharField(source="first.public_name")
    second = serializers.CharField(source="second.public_name")
    cohen_kappa = EstimateSerializer()
    raw_agreement = EstimateSerializer()
    gwet_ac1 = EstimateSerializer()
    confusion = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="The first's verdicts down and the second's across, in the order of `categories`.",
    )


class AgreementSerializer(serializers.Serializer):
    judged = serializers.IntegerField(help_text="Entries with at least one verdict.")
    categories = serializers.ListField(child=serializers.CharField())
    raw_agreement = EstimateSerializer()
    fleiss_kappa = EstimateSerializer()
    krippendorff_alpha = EstimateSerializer()
    gwet_ac1 = EstimateSerializer()
    pairs = PairSerializer(many=True, source="page.rows", help_text=f"{_PAIRS} to a page.")
    next = serializers.URLField(allow_null=True, help_text="The same figures with the next page of pairs.")


class PointSerializer(serializers.Serializer):
    k = serializers.IntegerField()
    judged = serializers.IntegerField()
    unjudged = serializers.IntegerField()
    strict = serializers.FloatField(help_text="Correct, of the judged.")
    lenient = serializers.FloatField(help_text="Correct or ambiguous, of the judged.")
    representative = serializers.BooleanField(
        help_text="False where the judged entries are too few or uneven to stand for the top k."
    )
    at_least = serializers.FloatField(help_text="Strict, were every unjudged entry incorrect.")
    at_most = serializers.FloatField(help_text="Strict, were every unjudged entry correct.")


class PrecisionSerializer(serializers.Serializer):
    points = PointSerializer(many=True, help_text="One at each judged rank.")
    disputed = serializers.IntegerField()
    incorrect = serializers.IntegerField()
    seen = serializers.IntegerField(help_text="Entries left out because they were judged before the run.")
    well_segmented = EstimateSerializer()


class PairPageSerializer(serializers.Serializer):
    page = serializers.IntegerField(required=False, min_value=1)


class SessionChoiceSerializer(PairPageSerializer):
    session = serializers.IntegerField(required=False, min_value=1, max_value=LARGEST_NUMBER)


class RunChoiceSerializer(serializers.Serializer):
    run = serializers.IntegerField(required=False, min_value=1, max_value=LARGEST_NUMBER)
    ranking = serializers.ChoiceField(list(RANKINGS), default="pairs")


class FiguresViewSet(ProjectViewSet):
    @extend_schema(parameters=[SessionChoiceSerializer], responses=AgreementSerializer)
    def agreement(self, request: Request, project_id: int) -> Response:
        """Over all sessions but group sittings, or over one. Speakers have their public names."""
        id = checked(SessionChoiceSerializer, request.query_params).get("session")
        session = get_object_or_404(self.project.sessions, pk=id) if id else None
        return _paged(request, agreement(self.project, session))

    @extend_schema(parameters=[PairPageSerializer], responses=AgreementSerializer)
    def snapshot(self, request: Request, project_id: int, pk: int) -> Response:
        """The session's agreement as it stood when it was closed."""
        session = get_object_or_404(self.project.sessions, pk=pk)
        if not session.closed:
            raise UserError("A session has a snapshot once it is closed.")
        return _paged(request, agreement(self.project, session, at_closing=True))

    @extend_schema(parameters=[RunChoiceSerializer], responses=PrecisionSerializer)
    def precision(self, request: Request, project_id: int) -> Response:
        """Precision by rank, of the current run or another."""
        chosen = checked(RunChoiceSerializer, request.query_params)
        id = chosen.get("run")
        run = get_object_or_404(self.project.runs.with_lexicon(), pk=id) if id else self.project.current_run
        if not run:
            raise UserError("No run has finished yet.")
        return Response(PrecisionSerializer(precision_by_rank(run, chosen["ranking"])).data)


def _paged(request: Request, result: Agreement) -> Response:
    page = page_of(request._request, result.pairs, _PAIRS)
    next = replace_query_param(request.build_absolute_uri(), "page", page.number + 1) if page.more else None
    shown = vars(result) | {"categories": result.categories, "page": page, "next": next}
    return Response(AgreementSerializer(shown).data)
