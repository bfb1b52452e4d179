import re
from typing import Annotated

from annotated_types import Predicate
from django.db import models

from induction.registry import DEFAULT_MODEL
from lexicon_app.models.corpora import Utterance
from lexicon_app.models.entries import LONGEST_FORM, Entry
from lexicon_app.models.lexemes import Lexeme
from lexicon_app.models.projects import Project, earlier_language
from lexicon_app.models.shapes import Amount, Fraction, Number, Options, Rank, Text

Links = Annotated[str, Predicate(lambda text: bool(re.fullmatch(r"([0-9]{1,9}-[0-9]{1,9}( |\Z))*", text)))]
Numbers = Annotated[str, Predicate(lambda text: bool(re.fullmatch(r"([0-9]{1,9}( |\Z))*", text)))]


class RunQuerySet(models.QuerySet["Run"]):
    def with_lexicon(self) -> "RunQuerySet":
        return self.filter(status=Run.Status.DONE, sentence_count__gt=0)


class Run(models.Model):
    """A piece of background work. This row is the truth; a queue's message is only a hint."""

    class Kind(models.TextChoices):
        LEXICON = "lexicon"
        TRIAL = "trial"  # of a comparison
        TUNING = "tuning"
        SPELLING = "spelling"

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    ACTIVE = (Status.QUEUED, Status.RUNNING)

    project = models.ForeignKey(Project, models.CASCADE, related_name="runs")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.LEXICON)
    number = models.PositiveIntegerField(null=True)  # within the project; learning a spelling takes none
    model = models.CharField(max_length=20, default=DEFAULT_MODEL)
    options = models.JSONField(default=dict)  # the model's and the pipeline's, defaults included
    seed = models.PositiveIntegerField(default=0)
    language = earlier_language()
    was_current = models.BooleanField(default=False)  # when its language was set aside
    version = models.CharField(max_length=20, blank=True)
    revision = models.PositiveIntegerField(default=0)  # the project's, when the input was read
    snapshot = models.CharField(max_length=64, blank=True)  # a digest of that input

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    attempt = models.PositiveSmallIntegerField(default=0)
    heartbeat = models.PositiveIntegerField(default=0)  # a count, so that no clock has to be trusted
    stage = models.CharField(max_length=80, blank=True)
    progress = models.FloatField(default=0)
    seconds_left = models.PositiveIntegerField(null=True)
    error = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)
    seconds = models.FloatField(null=True)

    sentence_count = models.PositiveIntegerField(default=0)
    word_count = models.PositiveIntegerField(default=0)
    lexeme_count = models.PositiveIntegerField(default=0)
    entry_count = models.PositiveIntegerField(default=0)
    warning = models.TextField(blank=True)
    trace = models.JSONField(default=list)
    affixes = models.JSONField(default=list)  # [text, whether it is a prefix, how many lexemes take it]
    seen = models.ManyToManyField(Entry, related_name="+")  # judged before it ran, and so no test of it

    SHAPES = {"options": Options, "trace": list[Number], "affixes": list[tuple[Text, bool, Amount]]}

    objects = RunQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_run_a_number")]

    def __str__(self) -> str:
        return f"Run {self.number}" if self.number else "Learning the spelling"

    @property
    def active(self) -> bool:
        return self.status in self.ACTIVE


class Parse(models.Model):
    """One utterance as one run cut and aligned it.

    It is emptied when the transcription changes, and kept, since a withdrawal needs to know where entries
    came from. A changed translation leaves it its words.
    """

    run = models.ForeignKey(Run, models.CASCADE, related_name="parses", db_index=False)
    number = models.PositiveIntegerField()  # within the run
    utterance = models.ForeignKey(Utterance, models.CASCADE, related_name="parses")
    words = models.TextField()  # forms, apart by spaces
    links = models.TextField(blank=True)  # 0-based `word-translation` pairs, apart by spaces
    glosses = models.TextField(blank=True)  # each word's as a lemma, apart by tabs
    doubt = models.FloatField(default=0)

    SHAPES = {"links": Links}

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_parse_a_number")]
        indexes = [models.Index(fields=["run", "-doubt"])]

    @property
    def pairs(self) -> list[tuple[int, int]]:
        numbers = map(int, self.links.replace("-", " ").split())
        return list(zip(numbers, numbers, strict=True))


class Proposal(models.Model):
    """What one run says of an entry."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="proposals", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="proposals")
    rank = models.PositiveIntegerField()  # from 1
    score = models.FloatField()
    confidence = models.FloatField()
    frequency = models.FloatField()
    loan = models.FloatField(default=0)  # how likely it is a name or loanword
    occurrences = models.TextField(blank=True)  # parse numbers apart by spaces, the clearest examples first

    SHAPES = {"rank": Rank, "confidence": Fraction, "occurrences": Numbers}

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["run", "rank"], name="one_proposal_a_rank"),
            models.UniqueConstraint(fields=["run", "entry"], name="one_proposal_an_entry"),
        ]


class ProposedSense(models.Model):
    """What one run says of a sense and its lexeme. The first sense of a lexeme gives the citation form."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="senses", db_index=False)
    rank = models.PositiveIntegerField()  # from 1
    lexeme = models.PositiveIntegerField()  # a number within the run
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    stem = models.CharField(max_length=LONGEST_FORM, blank=True)
    kind = models.CharField(max_length=4, choices=Lexeme.Kind, blank=True)
    confidence = models.FloatField()

    SHAPES = {"confidence": Fraction}

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "rank"], name="one_sense_a_rank")]


class ProposedForm(models.Model):
    """An entry that one run puts in one of its senses."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="forms", db_index=False)
    sense = models.PositiveIntegerField()  # its rank
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="proposed_forms")
    tokens = models.PositiveIntegerField()
    occurrences = models.TextField(blank=True)  # as a proposal's

    SHAPES = {"occurrences": Numbers}

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "entry"], name="one_sense_an_entry")]


class FoundWord(models.Model):
    """A line of one run's monolingual word list."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="words", db_index=False)
    rank = models.PositiveIntegerField()
    form = models.TextField()
    frequency = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "rank"], name="one_word_a_rank")]


class Worker(models.Model):
    name = models.CharField(max_length=200, primary_key=True)
    seen = models.DateTimeField()
