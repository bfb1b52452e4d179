"""A sentence's words with their senses, as its text's page has them."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon_app.lexicon import glossing
from lexicon_app.lexicon.sense_choices import sense_choices
from lexicon_app.models import Utterance
from lexicon_app.models.entries import LONGEST_GLOSS
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.texts.meanings import Source
from lexicon_app.texts.passages import passages
from lexicon_app.texts.transcribers import Transcribers
from lexicon_app.web.api import checked


class MorphemeSerializer(serializers.Serializer):
    form = serializers.CharField()
    gloss = serializers.CharField()
    part_of_speech = serializers.CharField()


class FileAnalysisSerializer(serializers.Serializer):
    gloss = serializers.CharField()
    part_of_speech = serializers.CharField()
    morphemes = MorphemeSerializer(source="parts", many=True)


class GlossedWordSerializer(serializers.Serializer):
    start = serializers.IntegerField(help_text="Its offset in the transcription, in code points.")
    text = serializers.CharField(help_text="As typed. Empty where it is not known to be one word.")
    form = serializers.CharField(source="word.form")
    gloss = serializers.CharField(source="word.gloss")
    basis = serializers.ChoiceField(list(map(str, Source)), source="word.meaning.source", allow_null=True)
    lexeme = serializers.UUIDField(source="word.meaning.lexeme", allow_null=True)
    sense = serializers.SerializerMethodField()
    choice = serializers.UUIDField(source="choice.uuid", allow_null=True, help_text="A person's, if any.")
    in_file = FileAnalysisSerializer(source="word.uploaded", allow_null=True)

    def get_sense(self, piece: Any) -> str | None:
        return self.context["senses"].get(piece.word.meaning.sense)


class WordChoiceSerializer(serializers.Serializer):
    start = serializers.IntegerField(min_value=0, max_value=2**31 - 1)
    text = serializers.CharField(trim_whitespace=False)
    sense = serializers.UUIDField(required=False, allow_null=True)
    gloss = serializers.CharField(
        required=False, max_length=LONGEST_GLOSS, help_text="With no `sense`. It may make a new one."
    )
    everywhere = serializers.BooleanField(
        default=False, help_text="Confirm it for each word with this form that has no analysis of its own."
    )


class ForgettingSerializer(serializers.Serializer):
    choice = serializers.UUIDField()


class SenseQuestionSerializer(serializers.Serializer):
    form = serializers.CharField()
    gloss = serializers.CharField(required=False, max_length=LONGEST_GLOSS)


class SenseChoiceSerializer(serializers.Serializer):
    sense = serializers.UUIDField(allow_null=True, help_text="Null for one that would be new.")
    gloss = serializers.CharField()
    headword = serializers.CharField()


_WORDS = GlossedWordSerializer(many=True)


class Glosses(ProjectViewSet):
    queryset = Utterance.objects.none()
    pagination_class = None

    def get_queryset(self) -> Any:
        return Utterance.objects.visible(self.project)

    @extend_schema(responses=_WORDS)
    def words(self, request: Request, project_id: int, pk: int) -> Response:
        """Each word with its sense, and what its file says of it. Empty until the sentence is cut."""
        (passage,) = passages(self.project, [self.get_object()], Transcribers(self.project))
        meant = self.project.senses.filter(pk__in={piece.word.meaning.sense or 0 for piece in passage.pieces})
        senses = {id: str(uuid) for id, uuid in meant.values_list("pk", "uuid")}
        return Response(GlossedWordSerializer(passage.pieces, many=True, context={"senses": senses}).data)

    @extend_schema(request=WordChoiceSerializer, responses=_WORDS)
    def choose(self, request: Request, project_id: int, pk: int) -> Response:
        """Say what the word `text` at `start` means. It replaces an earlier choice, so a retry is safe."""
        utterance = self.get_object()
        glossing.gloss_word(utterance, user=request.user, **checked(WordChoiceSerializer, request.data))
        return self.words(request, project_id, pk)

    @extend_schema(parameters=[ForgettingSerializer], responses={204: None})
    def forget(self, request: Request, project_id: int, pk: int) -> Response:
        """Take a choice back, with what it made or confirmed and nobody has judged, edited or used."""
        utterance = self.get_object()
        choice = checked(ForgettingSerializer, request.query_params)["choice"]
        glossing.forget_choice(utterance, choice, user=request.user)
        return Response(status=204)

    @extend_schema(parameters=[SenseQuestionSerializer], responses=SenseChoiceSerializer(many=True))
    def offer(self, request: Request, project_id: int) -> Response:
        """The senses of a `form`. With a `gloss`, those that match it, other lexemes' included."""
        found = sense_choices(self.project, **checked(SenseQuestionSerializer, request.query_params))
        return Response(SenseChoiceSerializer(found, many=True).data)
