from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from induction.occurrences import MOST
from lexicon_app.lexicon.concordance import examples
from lexicon_app.lexicon.confidence import outlook
from lexicon_app.lexicon.entries import add_entry
from lexicon_app.lexicon.selection import KINDS, ORDERS, STATUSES, select_entries, with_calibration
from lexicon_app.models import Entry
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.web.api import SearchSerializer, checked


class EntrySerializer(serializers.ModelSerializer):
    id = serializers.UUIDField(source="uuid", read_only=True)
    spelling = serializers.CharField(read_only=True, allow_null=True)
    spelling_predicted = serializers.BooleanField(read_only=True, allow_null=True)
    definition = serializers.CharField(read_only=True, help_text="The gloss as it was typed.")
    likely_loan = serializers.BooleanField(read_only=True)

    class Meta:
        model = Entry
        read_only_fields = [
            "rank",
            "confidence",
            "frequency",
            "status",
            "settled",
            "known",
            "part_of_speech",
            "homonym",
        ]
        fields = [
            "id",
            "form",
            "gloss",
            *read_only_fields,
            "definition",
            "likely_loan",
            "spelling",
            "spelling_predicted",
        ]


class SelectionSerializer(serializers.Serializer):
    status = serializers.ChoiceField(list(STATUSES), required=False)
    kind = serializers.ChoiceField(list(KINDS), required=False)
    min_confidence = serializers.FloatField(required=False, min_value=0, max_value=1)


class EntryFilterSerializer(SearchSerializer, SelectionSerializer):
    order = serializers.ChoiceField(list(ORDERS), required=False)


class ExampleSerializer(serializers.Serializer):
    utterance = serializers.IntegerField(source="utterance.pk")
    words = serializers.CharField(source="text")
    translation = serializers.CharField(source="utterance.translation")


class LimitSerializer(serializers.Serializer):
    limit = serializers.IntegerField(default=25, min_value=1, max_value=MOST)


class OutlookSerializer(serializers.Serializer):
    judged = serializers.IntegerField(help_text="Confirmed or rejected entries that the confidences rest on.")
    confirmed = serializers.IntegerField()
    unjudged = serializers.IntegerField()
    good_left = serializers.IntegerField(help_text="How many of the unjudged entries are probably good.")


class Entries(ProjectViewSet):
    queryset = Entry.objects.none()
    serializer_class = EntrySerializer
    lookup_field = lookup_value_converter = "uuid"

    def get_queryset(self) -> Any:
        return self.project.entries.filter(withdrawn=False).with_spelling()

    @extend_schema(parameters=[EntryFilterSerializer])
    def list(self, request: Request, project_id: int) -> Response:
        """The lexicon, best first."""
        page = self.paginate_queryset(
            select_entries(self.project, **checked(EntryFilterSerializer, request.query_params))
        )
        return self.get_paginated_response(
            self.get_serializer(with_calibration(self.project, page or []), many=True).data
        )

    def create(self, request: Request, project_id: int) -> Response:
        return Response(
            self._shown(add_entry(self.project, **checked(EntrySerializer, request.data))), status=201
        )

    def retrieve(self, request: Request, project_id: int, uuid: str) -> Response:
        """An entry that was merged answers with the one that it became."""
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
        current = self.get_queryset().filter(pk=entry.merged_into_id or entry.pk)
        return self.get_serializer(with_calibration(self.project, current)[0]).data
