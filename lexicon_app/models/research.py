from typing import Annotated

from annotated_types import Predicate
from django.db import models

from induction.experiments.measures import MEASURES
from induction.experiments.plans import ORACLE, Plan
from lexicon_app.models.corpora import Utterance, visible_in
from lexicon_app.models.projects import Project
from lexicon_app.models.runs import Run
from lexicon_app.models.shapes import Amount, Fraction, Number, Options, Text

KEPT_ENTRIES = 1000  # of each trial's lexicon


class ComparisonManager(models.Manager["Comparison"]):
    def get_queryset(self) -> models.QuerySet["Comparison"]:
        """A removed one has no trials. Its row keeps its number taken, which reports and sessions bear."""
        trials = Trial.objects.filter(comparison=models.OuterRef("pk"))
        return super().get_queryset().filter(models.Exists(trials))


class Comparison(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="comparisons", db_index=False)
    number = models.PositiveIntegerField()  # within the project
    confusions = models.JSONField(null=True)  # spoken -> heard -> count, for the simulated errors
    created = models.DateTimeField(auto_now_add=True)

    SHAPES = {"confusions": dict[Text, dict[Text, Amount]]}

    objects = ComparisonManager()
    ever = models.Manager()  # the removed ones too

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_comparison_a_number")]

    def __str__(self) -> str:
        return f"Comparison {self.number}"

    @property
    def runs(self) -> models.QuerySet[Run]:
        return Run.objects.filter(trial__comparison=self)


class Trial(models.Model):
    """One run of a comparison."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="trial")
    comparison = models.ForeignKey(Comparison, models.CASCADE, related_name="trials")
    oracle = models.BooleanField(default=False)
    size = models.PositiveIntegerField(null=True)  # sentences, if not all
    error_rate = models.FloatField(default=0)
    scores = models.JSONField(default=dict)

    SHAPES = {"error_rate": Fraction, "scores": dict[Text, Number]}

    class Meta:
        ordering = ["run_id"]

    def __str__(self) -> str:
        return self.plan.label

    @property
    def plan(self) -> Plan:
        return Plan(ORACLE if self.oracle else self.run.model, self.run.options, self.size, self.error_rate)


class Tuning(models.Model):
    """A search of a model's options. Its run's options are those that are held fixed."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="tuning")
    rounds = models.PositiveSmallIntegerField()
    size = models.PositiveIntegerField()  # sentences
    measure = models.CharField(max_length=20)
    scores = models.JSONField(default=list)  # of each round; the first has the usual options
    options = models.JSONField(default=dict)  # the best found, with those held

    SHAPES = {
        "measure": Annotated[str, Predicate(MEASURES.__contains__)],
        "options": Options,
        "scores": list[Number],
    }

    class Meta:
        ordering = ["-run_id"]

    def __str__(self) -> str:
        return f"Tuning of {self.run.model}"

    @property
    def best(self) -> float | None:
        return max(self.scores, default=None)


class ReferenceQuerySet(models.QuerySet["Reference"]):
    def current(self, project: Project) -> "ReferenceQuerySet":
        """Of utterances that are not withdrawn, and still read as they did."""
        return self.filter(
            visible_in(project, "utterance__"),
            transcription=models.F("utterance__transcription"),
            translation=models.F("utterance__translation"),
        )


class Reference(models.Model):
    """An utterance's right words, and perhaps links, for scoring. No run learns from it."""

    utterance = models.OneToOneField(Utterance, models.CASCADE, related_name="reference")
    transcription = models.TextField()  # both as they were at the upload
    translation = models.TextField(blank=True)
    words = models.TextField()  # apart by spaces
    links = models.TextField(blank=True)  # sure `0-1` and possible `0?1`, apart by spaces

    objects = ReferenceQuerySet.as_manager()
