from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon_app.models import Project, Utterance
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.texts import editing, recordings
from lexicon_app.texts.api.corpus_serializers import text, translations_field
from lexicon_app.texts.interlinear import lines
from lexicon_app.texts.meanings import Source
from lexicon_app.texts.suggestions import to_cut_next
from lexicon_app.texts.transcribers import Transcribers
from lexicon_app.web.api import checked
from lexicon_app.web.downloads import audio


class WordSerializer(serializers.Serializer):
    form = serializers.CharField()
    gloss = serializers.CharField()
    basis = serializers.ChoiceField(
        list(map(str, Source)),
        source="meaning.source",
        allow_null=True,
        help_text="Where the gloss comes from.",
    )
    lexeme = serializers.UUIDField(source="meaning.lexeme", allow_null=True)
    places = serializers.ListField(
        child=serializers.IntegerField(), help_text="The linked translation words, from 0."
    )


class UtteranceSerializer(serializers.ModelSerializer):
    phonemes = serializers.ListField(child=serializers.CharField())
    other_translations = translations_field(source="others")
    words = WordSerializer(many=True)
    cut_by_hand = serializers.BooleanField()

    class Meta:
        model = Utterance
        fields = [
            *(
                "id",
                "corpus",
                "source_id",
                "transcription",
                "translation",
                "other_translations",
                "spelling",
                "speaker",
                "start_ms",
                "end_ms",
            ),
            *("phonemes", "words", "cut_by_hand", "cuts_outdated"),
        ]


class CorrectionSerializer(serializers.Serializer):
    transcription = text(allow_blank=False)
    translation = text()
    other_translations = translations_field()
    words = serializers.ListField(
        child=text(),
        required=False,
        allow_null=True,
        help_text="Every word of the sentence. Null forgets them.",
    )


class Utterances(ProjectViewSet):
    queryset = Utterance.objects.none()
    serializer_class = UtteranceSerializer
    pagination_class = None

    def get_queryset(self) -> Any:
        return Utterance.objects.visible(self.project)

    def retrieve(self, request: Request, project_id: int, pk: int) -> Response:
        return Response(with_words(self.project, [self.get_object()])[0])

    @extend_schema(request=CorrectionSerializer)
    def partial_update(self, request: Request, project_id: int, pk: int) -> Response:
        """Correct the text, or say where its words begin."""
        utterance, data = self.get_object(), checked(CorrectionSerializer, request.data)
        with transaction.atomic():
            editing.correct_utterance(utterance, **{name: data[name] for name in data.keys() - {"words"}})
            if "words" in data:
                editing.set_words(utterance, data["words"])
        return self.retrieve(request, project_id, pk)

    @extend_schema(responses=UtteranceSerializer(many=True))
    @action(["get"], detail=False)
    def suggestions(self, request: Request, project_id: int) -> Response:
        """The 20 sentences that are most worth cutting by hand."""
        return Response(with_words(self.project, to_cut_next(self.project, 20)))

    @extend_schema(responses={(200, "audio/wav"): bytes})
    @action(["get"], detail=True)
    def audio(self, request: Request, project_id: int, pk: int) -> HttpResponse:
        return audio(request._request, recordings.clip(self.project, self.get_object()))


def with_words(project: Project, utterances: Sequence[Utterance]) -> Any:
    transcribers = Transcribers(project)
    for utterance, words in lines(project, utterances, transcribers):
        phonemes = transcribers[utterance.corpus_id].phonemes(utterance.transcription, utterance.valid_cuts)
        vars(utterance).update(words=words, phonemes=phonemes, cut_by_hand=utterance.valid_cuts is not None)
    return UtteranceSerializer(utterances, many=True).data
