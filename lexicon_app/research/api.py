from typing import Any

from django.db.models import Prefetch
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from induction.experiments import measures
from induction.experiments.noise import HIGHEST_RATE
from induction.experiments.plans import CONTENDERS, MOST_RUNS
from induction.registry import MODELS
from lexicon_app.models import Comparison, Trial, Tuning, Utterance
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.research import comparisons, references, reports
from lexicon_app.research.sentences import side_by_side
from lexicon_app.runs import lifecycle
from lexicon_app.runs.api import RunSerializer
from lexicon_app.runs.forms import LARGEST_SEED
from lexicon_app.web.api import checked
from lexicon_app.web.requests import name_and_bytes


class TrialSerializer(serializers.ModelSerializer):
    name = serializers.CharField(source="plan.label")
    run = RunSerializer()
    scores = serializers.DictField(
        child=serializers.FloatField(),
        help_text=f"Counts ({', '.join(measures.COUNTS)}) and fractions ({', '.join(measures.FRACTIONS)}), "
        "as far as the references allow.",
    )

    class Meta:
        model = Trial
        fields = ["name", "oracle", "size", "error_rate", "scores", "run"]


class ComparisonSerializer(serializers.ModelSerializer):
    trials = TrialSerializer(many=True)
    active = serializers.SerializerMethodField()

    class Meta:
        model = Comparison
        fields = ["id", "number", "created", "active", "trials"]

    def get_active(self, comparison: Comparison) -> bool:
        return any(trial.run.active for trial in comparison.trials.all())


class SeededSerializer(serializers.Serializer):
    seed = serializers.IntegerField(default=0, min_value=0, max_value=LARGEST_SEED)


class NewComparisonSerializer(SeededSerializer):
    models = serializers.ListField(
        child=serializers.ChoiceField(list(CONTENDERS)), min_length=1, max_length=MOST_RUNS
    )
    options = serializers.DictField(child=serializers.DictField(), required=False, help_text="By model.")
    sizes = serializers.ListField(
        child=serializers.IntegerField(min_value=1), max_length=MOST_RUNS, required=False
    )
    error_rates = serializers.ListField(
        child=serializers.FloatField(min_value=0, max_value=HIGHEST_RATE),
        max_length=MOST_RUNS,
        required=False,
    )
    confusions = serializers.CharField(
        required=False, trim_whitespace=False, help_text="A matrix, as CSV or TSV."
    )
    tuned = serializers.BooleanField(default=False, help_text="Use each model's latest tuning.")
    lemmas = serializers.BooleanField(default=False)
    graphemes = serializers.BooleanField(default=False)

    def validate_confusions(self, text: str) -> tuple[str, bytes]:
        return "confusions", text.encode()


class VersionWordSerializer(serializers.Serializer):
    form = serializers.CharField()
    gloss = serializers.CharField(allow_blank=True)
    miscut = serializers.BooleanField(help_text="The reference has no word with these edges.")


class VersionSerializer(serializers.Serializer):
    name = serializers.CharField(source="label")
    words = VersionWordSerializer(many=True)
    links = serializers.CharField(allow_blank=True)


class Comparisons(mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, ProjectViewSet):
    """Each model at each size and error rate. Start one, then poll it until it is no longer active."""

    queryset = Comparison.objects.none()
    serializer_class = ComparisonSerializer

    def get_queryset(self) -> Any:
        trials = Prefetch("trials", Trial.objects.select_related("run"))
        return self.project.comparisons.defer("confusions").prefetch_related(trials)

    @extend_schema(request=NewComparisonSerializer, responses={201: ComparisonSerializer})
    def create(self, request: Request, project_id: int) -> Response:
        started = comparisons.start_comparison(self.project, **checked(NewComparisonSerializer, request.data))
        return Response(self.get_serializer(self.get_queryset().get(pk=started.pk)).data, status=201)

    def perform_destroy(self, instance: Comparison) -> None:
        comparisons.remove_comparison(instance)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def cancel(self, request: Request, project_id: int, pk: int) -> Response:
        """Stop the runs that have not ended."""
        comparisons.cancel_comparison(self.get_object())
        return self.retrieve(request)

    @extend_schema(responses={(200, "text/html"): bytes})
    @action(detail=True)
    def report(self, request: Request, project_id: int, pk: int) -> FileResponse:
        """Scores, charts, speakers' precision and settings in one file, with no sentence or name."""
        return reports.report(self.get_object())

    @extend_schema(responses=VersionSerializer(many=True))
    @action(detail=True, url_path="utterances/<int:utterance_id>", pagination_class=None)
    def utterance(self, request: Request, project_id: int, pk: int, utterance_id: int) -> Response:
        """One sentence's words and links in the reference, and under each run that read it."""
        utterance = get_object_or_404(Utterance.objects.visible(self.project), pk=utterance_id)
        return Response(VersionSerializer(side_by_side(self.get_object(), utterance), many=True).data)


class TuningSerializer(serializers.ModelSerializer):
    id = serializers.IntegerField(source="pk", help_text="Its run's, which `runs/` can cancel.")
    run = RunSerializer()
    scores = serializers.ListField(
        child=serializers.FloatField(), help_text="The first has the usual options."
    )
    options = serializers.DictField(help_text="The best found, for `runs/` or `comparisons/`.")

    class Meta:
        model = Tuning
        fields = ["id", "rounds", "size", "measure", "scores", "options", "run"]


class NewTuningSerializer(SeededSerializer):
    model = serializers.ChoiceField(list(MODELS))
    held = serializers.DictField(required=False, help_text="Options to keep as given.")
    rounds = serializers.IntegerField(
        default=measures.DEFAULT_ROUNDS, min_value=2, max_value=measures.MOST_ROUNDS
    )
    size = serializers.IntegerField(
        default=measures.DEFAULT_SAMPLE, min_value=1, max_value=measures.LARGEST_SAMPLE
    )
    measure = serializers.ChoiceField(list(measures.MEASURES), default=measures.DEFAULT_MEASURE)


class Tunings(mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, ProjectViewSet):
    """Searches of a model's options, scored on the sentences that have reference words."""

    queryset = Tuning.objects.none()
    serializer_class = TuningSerializer
    lookup_field, lookup_url_kwarg = "run__id", "run_id"

    def get_queryset(self) -> Any:
        return comparisons.tunings_of(self.project)

    @extend_schema(request=NewTuningSerializer, responses={201: TuningSerializer})
    def create(self, request: Request, project_id: int) -> Response:
        started = comparisons.start_tuning(self.project, **checked(NewTuningSerializer, request.data))
        return Response(self.get_serializer(started).data, status=201)

    def perform_destroy(self, instance: Tuning) -> None:
        lifecycle.remove_run(instance.run)


class ReferenceFilesSerializer(serializers.Serializer):
    corpus = serializers.IntegerField(
        required=False, min_value=1, max_value=2**31 - 1, help_text="Needed if the project has several."
    )
    words = serializers.FileField(required=False, help_text="A table of id and words.")
    links = serializers.FileField(
        required=False, help_text="A table of id and links: `0-1` sure, `0?1` possible."
    )


class ReferenceCountsSerializer(serializers.Serializer):
    uploaded = serializers.IntegerField(help_text="Sentences with uploaded reference words.")
    linked = serializers.IntegerField(help_text="Those of them with links.")
    own = serializers.IntegerField(help_text="Sentences cut by hand, or in texts with spaces between words.")
    spelt = serializers.IntegerField(help_text="Sentences whose spelling has spaces, for runs on graphemes.")


class References(ProjectViewSet):
    """What comparisons and tunings are scored against."""

    serializer_class = ReferenceCountsSerializer
    parser_classes = [MultiPartParser]

    def retrieve(self, request: Request, project_id: int) -> Response:
        return Response(references.reference_counts(self.project))

    @extend_schema(request=ReferenceFilesSerializer, responses={200: ReferenceCountsSerializer})
    def upload(self, request: Request, project_id: int) -> Response:
        posted = checked(ReferenceFilesSerializer, request.data)
        texts = self.project.corpora.filter(withdrawn=False)
        corpus = get_object_or_404(texts, pk=posted.pop("corpus")) if "corpus" in posted else None
        files = {name: name_and_bytes(file) for name, file in posted.items()}
        references.add_references(self.project, corpus=corpus, **files)
        return self.retrieve(request, project_id)

    def destroy(self, request: Request, project_id: int) -> Response:
        """Remove the uploaded ones."""
        references.remove_references(self.project)
        return Response(status=204)
