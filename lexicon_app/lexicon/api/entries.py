from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from induction.occurrences import MOST
from lexicon_app.lexicon.concordance import examples
from lexicon_app.lexicon.confidence import calibrated, outlook
from lexicon_app.lexicon.editing import add_pair
from lexicon_app.lexicon.selection import KINDS, ORDERS, STATUSES, select_entries
from lexicon_app.models import Entry
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.web.api import SearchSerializer, checked


class EntrySerializer(serializers.ModelSerializer):
    id = serializers.UUIDField(source="uuid", read_only=True)
    spelling = serializers.CharField(read_only=True, allow_null=True)
    spelling_predicted = serializers.BooleanField(read_only=True, allow_null=True)
    definition = serializers.CharField(read_only=True, help_text="The gloss as it was typed.")
    likely_loan = serializers.BooleanField(read_only=True)
    settled = serializers.BooleanField(read_only=True)
    lexeme = serializers.UUIDField(source="sense.lexeme.uuid", read_only=True, allow_null=True)
    sense = serializers.UUIDField(source="sense.uuid", read_only=True, allow_null=True)
    part_of_speech = serializers.CharField(source="sense.part_of_speech", read_only=True, default="")
    homonym = serializers.IntegerField(source="sense.lexeme.homonym", read_only=True, default=0)

    class Meta:
        model = Entry
        read_only_fields = [
            "rank",
            "confidence",
            "frequency",
            "status",
            "known",
            "language",
        ]
        fields = [
            "id",
            "form",
            "gloss",
            *read_only_fields,
            "settled",
            "lexeme",
            "sense",
            "part_of_speech",
            "homonym",
            "definition",
            "likely_loan",
            "spelling",
            "spelling_predicted",
        ]
        extra_kwargs = {"language": {"help_text": "Empty, unless it was made while the models used another."}}

    def to_representation(self, entry: Entry) -> dict[str, Any]:
        """A sense that is no longer shown has no address."""
        shown = super().to_representation(entry)
        return shown if entry.sense and entry.sense.face_id else shown | {"lexeme": None, "sense": None}


class SelectionSerializer(serializers.Serializer):
    status = serializers.ChoiceField(list(STATUSES), required=False)
    kind = serializers.ChoiceField(list(KINDS), required=False)
    min_confidence = serializers.FloatField(required=False, min_value=0, max_value=1)
    text = serializers.IntegerField(
        required=False, min_value=1, max_value=2**53, help_text="Found in the corpus with this id."
    )


class FilterSerializer(SearchSerializer, SelectionSerializer):
    order = serializers.ChoiceField(list(ORDERS), required=False)


class ExampleSerializer(serializers.Serializer):
    utterance = serializers.IntegerField(source="utterance.pk")
    corpus = serializers.CharField(source="utterance.corpus.name")
    words = serializers.CharField(source="text")
    translation = serializers.CharField(source="utterance.translation")


class LimitSerializer(serializers.Serializer):
    limit = serializers.IntegerField(default=25, min_value=1, max_value=MOST)


class OutlookSerializer(serializers.Serializer):
    judged = serializers.IntegerField(
        help_text="Those confirmed or rejected since the run, which the confidences rest on."
    )
    confirmed = serializers.IntegerField()
    unjudged = serializers.IntegerField()
    good_left = serializers.IntegerField(help_text="How many of the unjudged ones are probably good.")
    informed = serializers.BooleanField(
        help_text="False while too few verdicts reach far enough down for that."
    )


class Entries(ProjectViewSet):
    queryset = Entry.objects.none()
    serializer_class = EntrySerializer
    lookup_field = lookup_value_converter = "uuid"

    def get_queryset(self) -> Any:
        return self.project.entries.filter(withdrawn=False).with_spelling().prefetch_related("sense__lexeme")

    @extend_schema(parameters=[FilterSerializer])
    def list(self, request: Request, project_id: int) -> Response:
        """The ranked pairs, best first."""
        page = self.paginate_queryset(
            select_entries(self.project, **checked(FilterSerializer, request.query_params)).prefetch_related(
                "sense__lexeme"
            )
        )
        return self.get_paginated_response(
            self.get_serializer(calibrated(outlook(self.project), page or []), many=True).data
        )

    def create(self, request: Request, project_id: int) -> Response:
        return Response(
            self._shown(add_pair(self.project, user=request.user, **checked(EntrySerializer, request.data))),
            status=201,
        )

    def retrieve(self, request: Request, project_id: int, uuid: str) -> Response:
        """An entry that was corrected answers with the one that it became."""
        return Response(self._shown(self.get_object()))

    @extend_schema(parameters=[LimitSerializer], responses=ExampleSerializer(many=True))
    @action(["get"], detail=True, pagination_class=None)
    def examples(self, request: Request, project_id: int, uuid: str) -> Response:
        """The concordance, the clearest sentences first."""
        entry, limit = self.get_object(), checked(LimitSerializer, request.query_params)["limit"]
        return Response(ExampleSerializer(examples(self.project, [entry], limit)[entry.pk], many=True).data)

    @extend_schema(responses=OutlookSerializer)
    @action(["get"], detail=False)
    def outlook(self, request: Request, project_id: int) -> Response:
        return Response(OutlookSerializer(outlook(self.project)).data)

    def _shown(self, entry: Entry) -> Any:
        current = self.get_queryset().filter(pk=entry.replaced_by_id or entry.pk)
        return self.get_serializer(calibrated(outlook(self.project), current)[0]).data
