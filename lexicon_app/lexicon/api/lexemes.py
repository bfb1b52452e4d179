from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon_app.errors import OutOfDate
from lexicon_app.lexicon import editing, regrouping
from lexicon_app.lexicon.api.entries import (
    ExampleSerializer,
    FilterSerializer,
    LimitSerializer,
    OutlookSerializer,
)
from lexicon_app.lexicon.articles import Article, Meaning, articles
from lexicon_app.lexicon.concordance import chosen_examples, sense_examples
from lexicon_app.lexicon.confidence import calibrated, lexeme_outlook
from lexicon_app.lexicon.selection import lexeme_or_404, select_lexemes, successor_or_404
from lexicon_app.lexicon.versions import require_version
from lexicon_app.models import Entry, Lexeme
from lexicon_app.models.entries import LONGEST_FORM, LONGEST_GLOSS
from lexicon_app.models.lexemes import LONGEST_DEFINITION
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.web.api import checked

_MOST = 500  # forms, senses or lexemes in one request


def _text(longest: int, **more: Any) -> serializers.CharField:
    return serializers.CharField(max_length=longest, **{"required": False, "allow_blank": True, **more})


def _list(child: serializers.Field, **more: Any) -> serializers.ListField:
    return serializers.ListField(child=child, max_length=_MOST, **{"required": False, **more})


class FormCountSerializer(serializers.Serializer):
    form = serializers.CharField()
    count = serializers.IntegerField(help_text="Its tokens in the run in use.")


class OtherMeaningSerializer(serializers.Serializer):
    gloss = _text(LONGEST_GLOSS)
    definition = _text(LONGEST_DEFINITION)


def _other_meanings(**more: Any) -> serializers.DictField:
    explained = "In the project's further languages, by tag. What is not sent stays."
    return serializers.DictField(child=OtherMeaningSerializer(), help_text=explained, **more)


class SenseSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    gloss = serializers.CharField()
    definition = serializers.CharField()
    other_meanings = _other_meanings()
    part_of_speech = serializers.CharField()
    status = serializers.ChoiceField(Entry.Status.choices)
    known = serializers.BooleanField()
    rank = serializers.IntegerField(allow_null=True)
    confidence = serializers.FloatField(allow_null=True)
    entry = serializers.UUIDField(
        help_text="The entry that a verdict or a decision on this sense is given on."
    )
    forms = FormCountSerializer(many=True)
    examples = serializers.ListField(child=serializers.IntegerField(), help_text="The chosen utterances.")


class LexemeSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    version = serializers.CharField(help_text="To send back with a change.")
    form = serializers.CharField(help_text="The citation form.")
    stem = serializers.CharField()
    homonym = serializers.IntegerField()
    kind = serializers.ChoiceField(Lexeme.Kind.choices)
    spelling = serializers.CharField(allow_null=True)
    spelling_predicted = serializers.BooleanField(allow_null=True)
    status = serializers.ChoiceField(Entry.Status.choices)
    known = serializers.BooleanField(help_text="A word list has one of its forms.")
    confidence = serializers.FloatField(allow_null=True)
    frequency = serializers.IntegerField()
    forms = FormCountSerializer(many=True)
    senses = SenseSerializer(many=True)


class NewSenseSerializer(serializers.Serializer):
    gloss = serializers.CharField(max_length=LONGEST_GLOSS)
    definition = _text(LONGEST_DEFINITION)
    part_of_speech = _text(40)
    other_meanings = _other_meanings(required=False)
    examples = _list(serializers.IntegerField(min_value=1, max_value=2**53), help_text="Utterances' ids.")
    settle = serializers.BooleanField(required=False, help_text="As correct, without asking speakers.")


class SenseChangeSerializer(NewSenseSerializer):
    id = serializers.UUIDField(required=False, help_text="Left out, the sense is added.")
    gloss = serializers.CharField(max_length=LONGEST_GLOSS, required=False)


class NewLexemeSerializer(serializers.Serializer):
    form = serializers.CharField(max_length=LONGEST_FORM)
    forms = _list(
        serializers.CharField(max_length=LONGEST_FORM), help_text="All its inflections and variants."
    )
    stem = _text(LONGEST_FORM)
    homonym = serializers.IntegerField(min_value=0, max_value=99, required=False)
    kind = serializers.ChoiceField(Lexeme.Kind.choices, required=False)
    spelling = _text(2 * LONGEST_FORM)
    senses = _list(NewSenseSerializer(), required=True, min_length=1)


class LexemeChangeSerializer(NewLexemeSerializer):
    version = serializers.CharField(help_text="Required. An older one is refused with 409.")
    form = serializers.CharField(max_length=LONGEST_FORM, required=False)
    senses = _list(SenseChangeSerializer())


class MergeSerializer(serializers.Serializer):
    version = serializers.CharField(required=False)
    lexemes = _list(serializers.UUIDField(), help_text="Others, to merge into this one.")
    senses = _list(serializers.UUIDField(), help_text="Some of its own, to merge into the first of them.")


class SplitSerializer(serializers.Serializer):
    version = serializers.CharField(required=False)
    forms = _list(serializers.CharField(max_length=LONGEST_FORM))
    senses = _list(serializers.UUIDField())


class SenseExampleSerializer(ExampleSerializer):
    sense = serializers.UUIDField()


class Lexemes(ProjectViewSet):
    """The dictionary. A lexeme that was merged answers with the one that it became."""

    queryset = Lexeme.objects.none()
    serializer_class = LexemeSerializer
    lookup_field = lookup_value_converter = "uuid"

    def handle_exception(self, error: Exception) -> Response:
        if not isinstance(error, OutOfDate):
            return super().handle_exception(error)
        differences = [
            dict(zip(("field", "yours", "current"), row, strict=True)) for row in error.differences
        ]
        return Response({"detail": str(error), "differences": differences}, status=409)

    @extend_schema(parameters=[FilterSerializer])
    def list(self, request: Request, project_id: int) -> Response:
        """Best first."""
        page = self.paginate_queryset(
            select_lexemes(self.project, **checked(FilterSerializer, request.query_params))
        )
        return self.get_paginated_response(self._shown(page or []))

    def retrieve(self, request: Request, project_id: int, uuid: Any) -> Response:
        return self._one(successor_or_404(self.project, uuid))

    @extend_schema(request=NewLexemeSerializer, responses={201: LexemeSerializer})
    def create(self, request: Request, project_id: int) -> Response:
        """The senses join a lexeme that has this form already, unless its homonym number is another."""
        posted = checked(NewLexemeSerializer, request.data)
        return self._one(editing.add_lexeme(self.project, user=request.user, **posted), status=201)

    @extend_schema(request=LexemeChangeSerializer)
    def partial_update(self, request: Request, project_id: int, uuid: Any) -> Response:
        """Changes what is sent. A form that is left out of `forms` is rejected."""
        lexeme = successor_or_404(self.project, uuid)
        editing.edit_lexeme(lexeme, user=request.user, **checked(LexemeChangeSerializer, request.data))
        return self._one(lexeme)

    @extend_schema(request=MergeSerializer)
    @action(["post"], detail=True)
    @transaction.atomic
    def merge(self, request: Request, project_id: int, uuid: Any) -> Response:
        posted = checked(MergeSerializer, request.data)
        lexeme = self._locked(uuid, posted)
        if posted.get("lexemes") or not posted.get("senses"):
            others = [lexeme_or_404(self.project, id) for id in posted.get("lexemes", ())]
            regrouping.merge_lexemes(lexeme, others, user=request.user)
        if posted.get("senses"):
            regrouping.merge_senses(lexeme, posted["senses"], user=request.user)
        return self._one(lexeme)

    @extend_schema(request=SplitSerializer, responses={201: LexemeSerializer})
    @action(["post"], detail=True)
    @transaction.atomic
    def split(self, request: Request, project_id: int, uuid: Any) -> Response:
        """These forms or senses become a new lexeme, which is the answer."""
        posted = checked(SplitSerializer, request.data)
        new, _ = regrouping.split_lexeme(self._locked(uuid, posted), user=request.user, **posted)
        return self._one(new, status=201)

    @extend_schema(parameters=[LimitSerializer], responses=SenseExampleSerializer(many=True))
    @action(["get"], detail=True, pagination_class=None)
    def examples(self, request: Request, project_id: int, uuid: Any) -> Response:
        """Up to `limit` sentences for each sense, the chosen ones first."""
        limit = checked(LimitSerializer, request.query_params)["limit"]
        meanings = [
            meaning
            for article in articles(self.project, [successor_or_404(self.project, uuid)])
            for meaning in article.meanings
        ]
        found = sense_examples(self.project, meanings, limit)
        return Response(
            [
                {"sense": meaning.sense.uuid, **ExampleSerializer(example).data}
                for meaning in meanings
                for example in found[meaning.sense.pk]
            ]
        )

    @extend_schema(responses=OutlookSerializer)
    @action(["get"], detail=False)
    def outlook(self, request: Request, project_id: int) -> Response:
        """How many good lexemes are probably left."""
        return Response(OutlookSerializer(lexeme_outlook(self.project)).data)

    def _locked(self, uuid: Any, posted: dict[str, Any]) -> Lexeme:
        lexeme = lexeme_or_404(self.project, uuid)
        self.project.lock()
        if version := posted.pop("version", ""):
            require_version(lexeme, version)
        return lexeme

    def _one(self, lexeme: Lexeme, status: int = 200) -> Response:
        return Response(
            next(iter(self._shown(self.project.lexemes.filter(pk=lexeme.pk))), None), status=status
        )

    def _shown(self, lexemes: Any) -> Any:
        outlook = lexeme_outlook(self.project)
        found = articles(self.project, calibrated(outlook, lexemes))
        senses = calibrated(outlook, [meaning.sense for article in found for meaning in article.meanings])
        chosen = chosen_examples(self.project, [sense.pk for sense in senses])
        return LexemeSerializer([_lexeme(article, chosen) for article in found], many=True).data


def _lexeme(article: Article, chosen: dict[int, list[int]]) -> dict[str, Any]:
    lexeme, spelling = article.lexeme, article.spelling
    return vars(lexeme) | {
        "id": lexeme.uuid,
        "version": article.version,
        "stem": lexeme.shown_stem,
        "spelling": spelling and spelling.text,
        "spelling_predicted": spelling and spelling.predicted,
        "forms": _counts(article.forms),
        "senses": [_sense(meaning, chosen) for meaning in article.meanings],
    }


def _sense(meaning: Meaning, chosen: dict[int, list[int]]) -> dict[str, Any]:
    sense = meaning.sense
    return vars(sense) | {
        "id": sense.uuid,
        "entry": meaning.face.uuid,
        "other_meanings": meaning.others,
        "forms": _counts(meaning.forms),
        "examples": chosen.get(sense.pk, []),
    }


def _counts(forms: list[tuple[str, int]]) -> list[dict[str, Any]]:
    return [{"form": form, "count": count} for form, count in forms]
