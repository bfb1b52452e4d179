from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon_app.formats.documents import Mapping
from lexicon_app.lexicon.spellings import type_spelling
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.runs.api import RunSerializer
from lexicon_app.spelling import pairs
from lexicon_app.texts.api.word_lists import replace_field
from lexicon_app.texts.list_plans import Decision
from lexicon_app.web.api import checked
from lexicon_app.web.requests import name_and_bytes


class CorrespondenceSerializer(serializers.Serializer):
    phonemes = serializers.CharField()
    letters = serializers.CharField()
    count = serializers.IntegerField()
    share = serializers.FloatField()


class PairsSerializer(serializers.Serializer):
    file = serializers.FileField(
        required=False, help_text="A table of phonemes and spellings to learn from too."
    )
    encoding = serializers.CharField(required=False)
    replace = replace_field()


class TypedSpellingSerializer(serializers.Serializer):
    entry = serializers.UUIDField()
    spelling = serializers.CharField(allow_blank=True, help_text="Empty to have it predicted again.")


class Spelling(ProjectViewSet):
    pagination_class = None

    @extend_schema(operation_id="spelling_list", responses=CorrespondenceSerializer(many=True))
    def retrieve(self, request: Request, project_id: int) -> Response:
        """The learnt correspondences."""
        names = list(CorrespondenceSerializer().fields)
        return Response([dict(zip(names, row, strict=True)) for row in self.project.correspondences])

    @extend_schema(request={"multipart/form-data": PairsSerializer}, responses={201: RunSerializer})
    def learn(self, request: Request, project_id: int) -> Response:
        """Start a run that learns the spelling. Once it is done, entries carry their `spelling`.

        With a file, the answer also has the name of its `table`, and the `changes` to that.
        """
        posted = checked(PairsSerializer, request.data)
        table = {}
        if file := posted.get("file"):
            chosen, decision = Mapping(encoding=posted.get("encoding")), Decision(posted["replace"])
            plan = pairs.import_pairs(self.project, *name_and_bytes(file), chosen, decision)
            table = {"table": plan.name, "changes": plan.changes._asdict()}
        return Response({**RunSerializer(pairs.learn_spelling(self.project)).data, **table}, status=201)

    @extend_schema(request=TypedSpellingSerializer, responses={204: None})
    def correct(self, request: Request, project_id: int) -> Response:
        """Set the spelling of an entry's form. No run overwrites it."""
        data = checked(TypedSpellingSerializer, request.data)
        entry = get_object_or_404(self.project.entries, uuid=data["entry"], withdrawn=False)
        type_spelling(self.project, entry.form, data["spelling"], user=request.user)
        return Response(status=204)
