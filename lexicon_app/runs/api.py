from functools import cached_property
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from induction.experiments.plans import ORACLE
from induction.pipeline import model_options
from induction.registry import DEFAULT_MODEL, MODELS
from lexicon_app.models import FoundWord, Run
from lexicon_app.projects.access import ProjectViewSet
from lexicon_app.runs import lifecycle
from lexicon_app.runs.forms import LARGEST_SEED
from lexicon_app.runs.workers.presence import worker_present


class RunSerializer(serializers.ModelSerializer):
    model = serializers.CharField(
        default=DEFAULT_MODEL, help_text=f"One of {', '.join(MODELS)}. A comparison's run may have {ORACLE}."
    )
    options = serializers.DictField(required=False, help_text="`/api/v1/models/` lists each model's.")
    seed = serializers.IntegerField(default=0, min_value=0, max_value=LARGEST_SEED)
    worker_missing = serializers.SerializerMethodField()

    class Meta:
        model = Run
        read_only_fields = [
            *(
                "id",
                "number",
                "kind",
                "status",
                "stage",
                "progress",
                "seconds_left",
                "error",
                "warning",
                "created",
            ),
            *(
                "seconds",
                "version",
                "snapshot",
                "sentence_count",
                "word_count",
                "entry_count",
                "lexeme_count",
                "trace",
            ),
        ]
        fields = [*read_only_fields, "model", "options", "seed", "worker_missing"]

    def validate_model(self, model: str) -> str:
        if model not in MODELS:
            raise serializers.ValidationError(f"Choose one of {', '.join(MODELS)}.")
        return model

    def to_representation(self, run: Run) -> dict[str, Any]:
        shown = super().to_representation(run)
        return shown | {"model": run.trial.plan.contender} if hasattr(run, "trial") else shown

    def get_worker_missing(self, run: Run) -> bool:
        return run.active and not self._worker_present

    @cached_property
    def _worker_present(self) -> bool:
        return worker_present()


class FoundWordSerializer(serializers.ModelSerializer):
    class Meta:
        model = FoundWord
        fields = ["rank", "form", "frequency"]


class Runs(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.RetrieveModelMixin,
    mixins.DestroyModelMixin,
    ProjectViewSet,
):
    """Start a run, then poll it until its status is done, failed or cancelled."""

    queryset = Run.objects.none()
    serializer_class = RunSerializer

    def get_queryset(self) -> Any:
        return self.project.runs.select_related("trial")

    def perform_create(self, serializer: Any) -> None:
        serializer.instance = lifecycle.start_run(self.project, **serializer.validated_data)

    def perform_destroy(self, instance: Run) -> None:
        lifecycle.remove_run(instance)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def cancel(self, request: Request, project_id: int, pk: int) -> Response:
        """Stop the run, unless it has ended."""
        lifecycle.cancel_run(self.get_object())
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def choose(self, request: Request, project_id: int, pk: int) -> Response:
        """Rank the lexicon by this run."""
        lifecycle.choose_run(self.get_object())
        return self.retrieve(request)

    @extend_schema(responses=FoundWordSerializer(many=True))
    @action(["get"], detail=True)
    def words(self, request: Request, project_id: int, pk: int) -> Response:
        """The run's monolingual word list, the commonest first."""
        page = self.paginate_queryset(
            self.get_object().words.filter(run__status=Run.Status.DONE).order_by("rank")
        )
        return self.get_paginated_response(FoundWordSerializer(page, many=True).data)


class ModelSerializer(serializers.Serializer):
    name = serializers.CharField()
    summary = serializers.CharField()
    options = serializers.ListField(child=serializers.DictField())


class Models(ViewSet):
    @extend_schema(responses=ModelSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The models, with their options."""
        return Response(
            [
                {
                    "name": name,
                    "summary": summary,
                    "options": [option._asdict() for option in model_options(name)],
                }
                for name, summary in MODELS.items()
            ]
        )
