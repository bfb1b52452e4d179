import math
import uuid

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.judging.deck import unanswered
from annotation.judging.progress import session_progress
from annotation.judging.sessions import (
    DEFAULT_SIZE,
    LARGEST,
    SELECTIONS,
    close_session,
    create_session,
    plan_session,
)
from annotation.models import Card, Session
from annotation.speakers.roster import speaker_for, speaker_named
from lexicon_app.errors import UserError
from lexicon_app.lexicon.api.entries import SelectionSerializer
from lexicon_app.lexicon.articles import articles
from lexicon_app.models import Entry, Role
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.web.api import SearchSerializer, checked


class SessionSerializer(serializers.ModelSerializer):
    size = serializers.IntegerField(source="entry_count", help_text="Its entries that are not withdrawn.")

    class Meta:
        model = Session
        fields = ["id", "name", "group", "size", "created", "closed"]


class NewSessionSerializer(SearchSerializer, SelectionSerializer):
    name = serializers.CharField(max_length=120, required=False, allow_blank=True)
    selection = serializers.ChoiceField(list(SELECTIONS.items()), default="top")
    size = serializers.IntegerField(min_value=1, max_value=LARGEST, default=DEFAULT_SIZE)
    include_judged = serializers.BooleanField(default=False)
    include_names = serializers.BooleanField(default=False)
    lexemes = serializers.ListField(
        child=serializers.UUIDField(),
        max_length=LARGEST,
        required=False,
        help_text="In place of a selection: a card for each sense.",
    )
    entries = serializers.ListField(
        child=serializers.UUIDField(),
        max_length=LARGEST,
        required=False,
        help_text="In place of a selection.",
    )
    speakers = serializers.ListField(
        child=serializers.CharField(),
        max_length=200,
        required=False,
        help_text="Names. None opens it to all.",
    )
    overlap = serializers.FloatField(
        min_value=0,
        max_value=1,
        required=False,
        help_text="The share judged twice. Without it, every speaker judges every entry.",
    )
    group = serializers.BooleanField(default=False)

    def validate_overlap(self, overlap: float) -> float:
        if math.isnan(overlap):
            raise serializers.ValidationError("A number from 0 to 1 is required.")
        return overlap


class ProgressSerializer(serializers.Serializer):
    speaker = serializers.CharField()
    cards = serializers.IntegerField()
    answered = serializers.IntegerField()
    late = serializers.IntegerField()
    seconds = serializers.FloatField()


class CardSerializer(serializers.ModelSerializer):
    entry = serializers.UUIDField(source="entry.uuid")
    form = serializers.CharField(source="entry.form")
    gloss = serializers.CharField(source="entry.gloss")

    class Meta:
        model = Card
        fields = ["session", "entry", "form", "gloss"]


class CardViewSet(mixins.ListModelMixin, ProjectViewSet):
    """What the token's user has still to judge, with no score, rank or verdict."""

    role = Role.SPEAKER
    queryset = Card.objects.none()
    serializer_class = CardSerializer

    def get_queryset(self) -> QuerySet[Card]:
        speaker = speaker_for(self.membership)
        return Card.objects.none() if speaker.withdrawn else unanswered(speaker).select_related("entry")


class SessionViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectViewSet):
    """Sets of entries put to speakers."""

    queryset = Session.objects.none()
    serializer_class = SessionSerializer

    def get_queryset(self) -> QuerySet[Session]:
        return self.project.sessions.with_entry_count()

    @extend_schema(request=NewSessionSerializer, responses={201: SessionSerializer})
    def create(self, request: Request, project_id: int) -> Response:
        plan = checked(NewSessionSerializer, request.data)
        plan["speakers"] = [speaker_named(self.project, name) for name in plan.get("speakers", [])]
        if "entries" in plan or "lexemes" in plan:
            dealing = {name: plan[name] for name in ("name", "speakers", "overlap", "group") if name in plan}
            entries = [*self._entries(plan.get("entries", [])), *self._faces(plan.get("lexemes", []))]
            session = create_session(self.project, entries=entries, of_senses="lexemes" in plan, **dealing)
        else:
            session = plan_session(self.project, **plan)
        return Response(SessionSerializer(self.get_queryset().get(pk=session.pk)).data, status=201)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def close(self, request: Request, project_id: int, pk: int) -> Response:
        session = self.get_object()
        close_session(session)
        return Response(SessionSerializer(session).data)

    @extend_schema(responses=ProgressSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def progress(self, request: Request, project_id: int, pk: int) -> Response:
        return Response(ProgressSerializer(session_progress(self.get_object()), many=True).data)

    def _faces(self, uuids: list[uuid.UUID]) -> list[Entry]:
        found = articles(self.project, self.project.lexemes.filter(uuid__in=uuids))
        if missing := set(uuids) - {article.lexeme.uuid for article in found}:
            raise UserError(f"The project has no lexeme {missing.pop()}.")
        return [meaning.face for article in found for meaning in article.kept]

    def _entries(self, uuids: list[uuid.UUID]) -> list[Entry]:
        entries = list(self.project.entries.filter(uuid__in=uuids, withdrawn=False))
        if missing := set(uuids) - {entry.uuid for entry in entries}:
            raise UserError(f"The project has no entry {missing.pop()}.")
        return entries
