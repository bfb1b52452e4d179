from typing import Annotated, Literal

from annotated_types import Predicate
from django.db import models
from typing_extensions import TypedDict

from induction.reading import Reading
from induction.spacing import SPACINGS
from lexicon_app.formats.documents import Mapping
from lexicon_app.models.projects import Project
from lexicon_app.models.shapes import Symbol, Tag, Text, Whole


class ChosenReading(TypedDict, total=False):
    spacing: Annotated[str, Predicate(SPACINGS.__contains__)]
    letters: Text
    keep_case: bool
    remarks: Text


class DetectedReading(ChosenReading, total=False):
    symbols: list[Symbol]
    boundaries: Text
    final_marks: bool
    sampa: bool


class Tiers(TypedDict, total=False):
    """A `Mapping`."""

    transcription: Text | None
    translation: Text | None
    spelling: Text | None
    encoding: Text | None
    glosses: Text | None
    languages: dict[Text, Tag | Literal[""]] | None


class Corpus(models.Model):
    """One upload, called a text in the site. A run reads all of a project's corpora."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="corpora")
    name = models.CharField(max_length=255)
    title = models.TextField(blank=True)  # as its file gives it
    file = models.FileField(blank=True)  # as uploaded, named by its content
    translations_file = models.FileField(blank=True)  # the second of two line-parallel files
    format = models.CharField(max_length=40)
    mapping = models.JSONField(default=dict)
    chosen_reading = models.JSONField(default=dict)  # where the linguist overruled the guesses
    detected_reading = models.JSONField(default=dict)
    skipped = models.JSONField(default=list)  # [place, reason]
    doubts = models.JSONField(default=list)  # what the linguist should check about how it was read
    dropped = models.JSONField(default=list)  # digests of the last sentences that updates removed
    size = models.PositiveIntegerField(default=0)
    translated = models.PositiveIntegerField(default=0)
    withdrawn = models.BooleanField(default=False)
    updated = models.DateTimeField(auto_now=True)

    SHAPES = {
        "mapping": Tiers,
        "chosen_reading": ChosenReading,
        "detected_reading": DetectedReading,
        "skipped": list[tuple[Text, Text]],
        "doubts": list[Text],
        "dropped": list[Text],
    }

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_corpus_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def shown_title(self) -> str:
        return self.name if self.withdrawn else self.title or self.name

    @property
    def reading(self) -> Reading:
        return Reading(**self.detected_reading)

    @property
    def taken(self) -> list[tuple[str, str]]:
        """The tiers and the encoding that were read, in an order that PostgreSQL does not keep."""
        return Mapping(**self.mapping).taken

    @property
    def spacing(self) -> str:
        return self.reading.spacing

    @property
    def spacing_label(self) -> str:
        return SPACINGS[self.spacing]


class Upload(models.Model):
    """A file that waits in the preview."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=255)
    file = models.FileField()
    format = models.CharField(max_length=40)
    chosen = models.JSONField(default=dict)  # the menus that a person changed, and to what
    shown = models.JSONField(default=dict)  # the tiers of its last preview, with which it will be added

    SHAPES = {"chosen": dict[Text, Text], "shown": Tiers}

    class Meta:
        ordering = ["id"]


class WithdrawnVoice(models.Model):
    """A recorded speaker, by the name that the files use, whose utterances are hidden."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="withdrawn_voices")
    name = models.TextField()
    erased = models.JSONField(default=list)  # digests of their erased sentences

    SHAPES = {"erased": list[Text]}

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="voice_withdrawn_once")]


class NamedVoice(models.Model):
    """A recorded speaker who chose to be named in exports."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="named_voices")
    name = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="voice_named_once")]


def visible_in(project: Project, path: str = "") -> models.Q:
    """Utterances of the project that are not withdrawn. `path` leads to them from another model."""
    shown = models.Q(**{f"{path}corpus__project": project, f"{path}corpus__withdrawn": False})
    return shown & ~models.Q(**{f"{path}speaker__in": project.withdrawn_voices.values("name")})


class UtteranceQuerySet(models.QuerySet["Utterance"]):
    def visible(self, project: Project) -> "UtteranceQuerySet":
        """Whatever shows, plays, analyses or exports utterances starts here."""
        return self.filter(visible_in(project))

    def withdrawn(self, project: Project) -> "UtteranceQuerySet":
        return self.filter(corpus__project=project).exclude(visible_in(project))


class Utterance(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="utterances", db_index=False)
    position = models.PositiveIntegerField()  # from 1
    source_id = models.TextField(blank=True)
    own_label = models.TextField(blank=True)  # what the linguist calls it, where its id is a program's
    heading = models.TextField(blank=True)  # the title of the text that it opens, in a file of several
    transcription = models.TextField()
    translation = models.TextField(blank=True)  # in the language that the models use
    other_translations = models.JSONField(null=True)  # by language
    spelling = models.TextField(blank=True)
    speaker = models.TextField(blank=True)
    start_ms = models.BigIntegerField(null=True)
    end_ms = models.BigIntegerField(null=True)
    recording = models.TextField(blank=True)
    appended = models.BooleanField(default=False)  # through the API, so a new upload of the file leaves it
    uploaded_as = models.JSONField(null=True)  # by `Record.wording`, once corrected in the site
    superseded = models.JSONField(null=True)  # what was corrected away in the site; an export may have it
    former = models.JSONField(null=True)  # what a file replaced; a copy in FLEx or ELAN may have it
    hand_cuts = models.JSONField(null=True)  # the text offsets of every word boundary
    cuts_outdated = models.BooleanField(default=False)  # the text changed after they were made
    search_key = models.TextField()

    SHAPES = {
        "other_translations": dict[Tag, Text],
        "uploaded_as": tuple[Text, Text] | tuple[Text, Text, dict[Tag, Text]],
        "superseded": list[Text],
        "former": list[Text],
        "hand_cuts": list[Whole],
    }

    objects = UtteranceQuerySet.as_manager()

    class Meta:
        ordering = ["corpus_id", "position"]
        indexes = [
            models.Index(fields=["corpus", "position", "speaker", "id"]),  # all that it takes to skip pages
            models.Index(fields=["corpus", "source_id"]),
            models.Index(
                fields=["corpus", "position"],
                condition=models.Q(hand_cuts__isnull=False),
                name="utterances_cut",
            ),
        ]

    @property
    def label(self) -> str:
        return self.source_id or str(self.position)

    @property
    def shown_label(self) -> str:
        return self.own_label or self.label

    @property
    def others(self) -> dict[str, str]:
        """Its other translations, in an order that PostgreSQL does not keep."""
        return dict(sorted((self.other_translations or {}).items()))

    def translation_in(self, language: str) -> str:
        """`language` is empty for the one that the models use."""
        return self.others.get(language, "") if language else self.translation

    @property
    def valid_cuts(self) -> list[int] | None:
        return None if self.cuts_outdated else self.hand_cuts
