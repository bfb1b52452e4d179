from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.judging.api.verdicts import LARGEST_NUMBER, VerdictSerializer
from annotation.judging.judgments import record_judgment
from annotation.models import Judgment, Speaker, Verdict
from annotation.speakers.roster import speaker_for, speaker_named
from lexicon_app.models import Role
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.web.api import checked


class NewJudgmentSerializer(VerdictSerializer):
    speaker = serializers.CharField(
        max_length=160, required=False, help_text="A speaker's name. By default, the token's own user."
    )


class JudgmentSerializer(serializers.ModelSerializer):
    entry = serializers.UUIDField(source="entry.uuid")
    speaker = serializers.CharField(source="speaker.name")
    assistant = serializers.CharField(source="assistant.username", allow_null=True)
    correction = serializers.UUIDField(source="correction.uuid", allow_null=True)
    standing = serializers.SerializerMethodField(help_text="Neither an undo, nor undone, nor replaced.")

    class Meta:
        model = Judgment
        fields = "__all__"

    def get_standing(self, judgment: Any) -> bool:
        return not judgment.replaced and judgment.verdict != Verdict.UNDO


class JudgmentFilterSerializer(serializers.Serializer):
    entry = serializers.UUIDField(required=False, source="entry__uuid")
    speaker = serializers.CharField(required=False, source="speaker__name")
    session = serializers.IntegerField(required=False, min_value=1, max_value=LARGEST_NUMBER)


@extend_schema_view(list=extend_schema(parameters=[JudgmentFilterSerializer]))
class JudgmentViewSet(mixins.ListModelMixin, ProjectViewSet):
    """The log of verdicts. A speaker's token reads and posts only that speaker's."""

    role = Role.SPEAKER
    at_once = {"create"}
    queryset = Judgment.objects.none()
    serializer_class = JudgmentSerializer

    def get_queryset(self) -> QuerySet[Judgment]:
        judgments = _shown(Judgment.objects.visible(self.project))
        if self.membership.role == Role.SPEAKER:
            judgments = judgments.filter(speaker__user=self.membership.user_id)
        return judgments.filter(**checked(JudgmentFilterSerializer, self.request.query_params)).order_by("id")

    @extend_schema(
        request=NewJudgmentSerializer, responses={200: JudgmentSerializer, 201: JudgmentSerializer}
    )
    def create(self, request: Request, project_id: int) -> Response:
        """Answers 200 with the first judgment when the key has been seen before."""
        verdict = checked(NewJudgmentSerializer, request.data)
        speaker = self._speaker(verdict.pop("speaker", ""))
        judgment, created = record_judgment(
            speaker,
            assistant=None if speaker.user_id == request.user.pk else request.user,
            any_entry=self.membership.role != Role.SPEAKER,
            **verdict,
        )
        saved = _shown(Judgment.objects.all()).get(pk=judgment.pk)
        return Response(JudgmentSerializer(saved).data, status=201 if created else 200)

    def _speaker(self, name: str) -> Speaker:
        if name and self.membership.role != Role.SPEAKER:
            return speaker_named(self.project, name)
        own = speaker_for(self.membership)
        if name not in ("", own.name, self.request.user.get_username()):
            raise PermissionDenied("A speaker can post only their own verdicts.")
        return own


def _shown(judgments: Any) -> QuerySet[Judgment]:
    return judgments.with_replaced().select_related("entry", "speaker", "assistant", "correction")
