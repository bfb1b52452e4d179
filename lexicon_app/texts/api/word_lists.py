from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon_app.formats.documents import Mapping
from lexicon_app.models import WordList
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.texts import word_lists
from lexicon_app.texts.api.corpus_serializers import ChangesSerializer, languages_field
from lexicon_app.texts.list_plans import Decision
from lexicon_app.web.api import FileSerializer, checked
from lexicon_app.web.requests import name_and_bytes


class WordListSerializer(serializers.ModelSerializer):
    class Meta:
        model = WordList
        fields = ["id", "name", "size", "notes"]


class AddedWordListSerializer(WordListSerializer):
    changes = ChangesSerializer(read_only=True, help_text="In pairs of a form and a gloss.")
    skipped = serializers.ListField(read_only=True, help_text="Senses marked as rejected or not confirmed.")

    class Meta(WordListSerializer.Meta):
        fields = [*WordListSerializer.Meta.fields, "changes", "skipped"]


def replace_field() -> serializers.BooleanField:
    explained = (
        "Whether this is a new version of the list with its name or content. "
        "Left out, the content decides, but nothing is removed."
    )
    return serializers.BooleanField(default=None, allow_null=True, help_text=explained)


class WordListFileSerializer(FileSerializer):
    transcription = serializers.CharField(required=False, help_text="The forms' column or writing system.")
    translation = serializers.CharField(
        required=False, help_text="The glosses' column, writing system or marker, such as fr or gn."
    )
    encoding = serializers.CharField(required=False)
    languages = languages_field()
    replace = replace_field()


class WordLists(mixins.ListModelMixin, mixins.DestroyModelMixin, ProjectViewSet):
    """Known words, from LIFT, MDF or a table."""

    queryset = WordList.objects.none()
    serializer_class = WordListSerializer
    parser_classes = [MultiPartParser]

    def get_queryset(self) -> Any:
        return self.project.word_lists.all()

    @extend_schema(request=WordListFileSerializer, responses={201: AddedWordListSerializer})
    def create(self, request: Request, project_id: int) -> Response:
        posted = checked(WordListFileSerializer, request.data)
        name, data = name_and_bytes(posted["file"])
        chosen = Mapping(
            posted.get("transcription"),
            posted.get("translation"),
            encoding=posted.get("encoding"),
            languages=posted.get("languages"),
        )
        added, plan, skipped = word_lists.add_word_list(
            self.project, name, data, chosen, Decision(posted["replace"])
        )
        outcome = {"changes": plan.changes._asdict(), "skipped": skipped}
        return Response({**self.get_serializer(added).data, **outcome}, status=201)

    def perform_destroy(self, instance: WordList) -> None:
        word_lists.remove_word_list(instance)
