from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon_app.formats.source import clean
from lexicon_app.models import Corpus
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.texts import editing, imports, long_sentences, previews
from lexicon_app.texts.api import corpus_serializers as schemas
from lexicon_app.texts.api.utterances import UtteranceSerializer, with_words
from lexicon_app.web.api import SearchSerializer, checked


class Corpora(mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, ProjectViewSet):
    """The project's texts. Removing one keeps every entry and judgment."""

    queryset = Corpus.objects.none()
    serializer_class = schemas.CorpusSerializer
    parser_classes = [JSONParser, MultiPartParser]

    def get_queryset(self) -> Any:
        return self.project.corpora.all()

    @extend_schema(
        request={
            "application/json": schemas.JsonCorpusSerializer,
            "multipart/form-data": schemas.FileCorpusSerializer,
        },
        responses={201: schemas.ImportedSerializer},
    )
    def create(self, request: Request, project_id: int) -> Response:
        """Add a text, as a file or as JSON, or a zip of texts. A new version of an earlier one updates it."""
        if request.content_type.startswith("multipart/"):
            return _imported(
                *imports.import_files(self.project, **checked(schemas.FileCorpusSerializer, request.data))
            )
        data = checked(schemas.JsonCorpusSerializer, request.data)
        name, spacing = clean(data.get("name", "Utterances")), data.get("spacing")
        replace = data.get("replace") if "name" in data else False
        return _imported(
            imports.import_records(
                self.project, name=name, records=data["utterances"], spacing=spacing, replace=replace
            )
        )

    def partial_update(self, request: Request, project_id: int, pk: int) -> Response:
        """Say what the spaces, marks, brackets and capitals in the transcriptions mean."""
        corpus = self.get_object()
        if choices := checked(schemas.CorpusSerializer, request.data, partial=True).get("reading"):
            editing.set_reading(corpus, **choices)
        return Response(self.get_serializer(corpus).data)

    def perform_destroy(self, instance: Corpus) -> None:
        editing.remove_corpus(instance)

    @extend_schema(request=schemas.FileCorpusSerializer, responses=schemas.PreviewSerializer)
    @action(["post"], detail=False, parser_classes=[MultiPartParser])
    def preview(self, request: Request, project_id: int) -> Response:
        """How a file would be read. Nothing is stored."""
        shown = previews.preview_file(self.project, **checked(schemas.FileCorpusSerializer, request.data))
        return Response(schemas.PreviewSerializer(shown).data)

    @extend_schema(parameters=[SearchSerializer], responses=UtteranceSerializer(many=True))
    @action(["get"], detail=True, parser_classes=[JSONParser])
    def utterances(self, request: Request, project_id: int, pk: int) -> Response:
        """With the words and glosses of the current run."""
        found = editing.search_utterances(
            self.get_object(), **checked(SearchSerializer, request.query_params)
        )
        return self.get_paginated_response(with_words(self.project, self.paginate_queryset(found) or []))

    @extend_schema(request=schemas.RecordsSerializer, responses={201: schemas.ImportedSerializer})
    @utterances.mapping.post
    def append(self, request: Request, project_id: int, pk: int) -> Response:
        """Add utterances at the end. One with an id that the corpus has replaces it, so a retry is safe."""
        corpus = self.get_object()
        records = checked(schemas.RecordsSerializer, request.data)["utterances"]
        long = any(map(long_sentences.may_be_too_long, records))
        return _imported(imports.append_records(corpus, records), may_be_too_long=long)


def _imported(*texts: imports.Imported, may_be_too_long: bool = True) -> Response:
    first, *others = (
        {
            **schemas.CorpusSerializer(corpus).data,
            "changes": changes._asdict(),
            "too_long": long_sentences.notices_for(corpus) if may_be_too_long else [],
        }
        for corpus, changes, _ in texts
    )
    return Response(first | {"others": others}, status=201)
