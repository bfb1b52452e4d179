import uuid
from typing import Any

from django.db import models

from lexicon_app.models.corpora import Corpus
from lexicon_app.models.projects import Project, earlier_language
from lexicon_app.models.shapes import Fraction, Symbol
from lexicon_app.storage.search import search_key

LONGEST_FORM = LONGEST_GLOSS = 200
LIKELY_LOAN = 0.5
IN_USE = models.Q(language="")  # in the language that the models use
_STANDING = models.Q(replaced_by=None, withdrawn=False)
CURRENT = _STANDING & IN_USE
# People's work, which no run moves or hides.
PINNED = (
    models.Q(held=True) | models.Q(suggested=True) | models.Q(glossed=True) | ~models.Q(status="unjudged")
)
# Negated, because the two databases index empty values last only in ascending order.
RARITY = models.Func("frequency", function="-")


def is_free(form: str) -> bool:
    """Neither a phrase, an affix nor a clitic."""
    return " " not in form and form == form.strip("-=")


def with_bound_marks(text: str, form: str, read: str) -> str:
    """With the hyphen of an affix or the sign of a clitic, where `form` has one and is `read` without."""
    before, after = (mark if mark in "-=" and mark not in read else "" for mark in (form[:1], form[-1:]))
    return before + text + after


class EntryQuerySet(models.QuerySet["Entry"]):
    def in_use(self) -> "EntryQuerySet":
        """Without those that were set aside with an earlier language."""
        return self.filter(IN_USE)

    def listed(self) -> "EntryQuerySet":
        """The ranked pairs, best first: what the current run proposes, and all that people have worked on."""
        wanted = models.Q(rank__isnull=False) | PINNED
        return self.filter(wanted, CURRENT).order_by(models.F("rank").asc(nulls_last=True), "id")

    def with_spelling(self) -> "EntryQuerySet":
        spelling = Spelling.objects.filter(project=models.OuterRef("project"), form=models.OuterRef("form"))
        return self.annotate(
            spelling=models.Subquery(spelling.values("text")),
            spelling_predicted=models.Subquery(spelling.values("predicted")),
        )


class Entry(models.Model):
    """A form and a gloss. Neither ever changes, so a judgment keeps its meaning."""

    class Status(models.TextChoices):
        UNJUDGED = "unjudged"
        CONFIRMED = "confirmed"
        REJECTED = "rejected"
        DISPUTED = "disputed"
        AMBIGUOUS = "ambiguous"

    uuid = models.UUIDField(default=uuid.uuid4, editable=False)
    project = models.ForeignKey(Project, models.CASCADE, related_name="entries", db_index=False)
    form = models.CharField(max_length=LONGEST_FORM)
    gloss = models.CharField(max_length=LONGEST_GLOSS)
    language = earlier_language()
    search_key = models.TextField()
    wording = models.CharField(max_length=LONGEST_GLOSS, blank=True)  # the gloss's capitals and punctuation
    known = models.BooleanField(default=False)  # a word list already has the pair
    withdrawn = models.BooleanField(default=False)  # found only in withdrawn sentences

    # What people said of it. The status is a linguist's decision, or else the speakers'.
    speakers_status = models.CharField(max_length=10, choices=Status, default=Status.UNJUDGED)
    decision = models.CharField(max_length=10, choices=Status, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.UNJUDGED)

    # Its place in the dictionary.
    sense = models.ForeignKey("Sense", models.SET_NULL, null=True, related_name="entries")
    held = models.BooleanField(default=False)  # a person put it there, or confirmed its sense
    suggested = models.BooleanField(default=False)  # by a speaker's correction that still stands
    glossed = models.BooleanField(default=False)  # an uploaded text glosses a word with it
    everywhere = models.BooleanField(default=False)  # chosen for each word with its form and no analysis
    replaced_by = models.ForeignKey(
        "self", models.RESTRICT, null=True, related_name="replaces", db_index=False
    )
    corrects = models.ForeignKey("self", models.RESTRICT, null=True, related_name="corrections")

    # Copied from the current run's proposal, so that the lexicon is one indexed table.
    rank = models.PositiveIntegerField(null=True)
    confidence = models.FloatField(null=True)  # to two places, so that entries can be tallied by it
    frequency = models.FloatField(null=True)
    loan = models.FloatField(null=True)
    tokens = models.PositiveIntegerField(null=True)  # empty unless the run has it in a sense
    sense_rank = models.PositiveIntegerField(null=True)
    sense_confidence = models.FloatField(null=True)

    SHAPES = {"form": Symbol, "confidence": Fraction, "sense_confidence": Fraction}

    objects = EntryQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "form", "gloss", "language"], name="one_entry_a_pair"),
            models.UniqueConstraint(fields=["project", "uuid"], name="one_entry_a_uuid"),
        ]
        indexes = [
            models.Index(fields=["project", "rank"]),
            models.Index(fields=["project", "status", "rank"]),
            models.Index(fields=["project", "gloss"]),
            models.Index("project", RARITY, name="entries_by_frequency"),
            models.Index(
                fields=["project", "status", "known", "confidence", "language"],
                condition=_STANDING,
                name="entries_tally",
            ),
            models.Index(
                fields=["replaced_by"], condition=models.Q(replaced_by__isnull=False), name="entries_replaced"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.form} ‘{self.definition}’"

    @property
    def definition(self) -> str:
        return self.wording or self.gloss

    @property
    def settled(self) -> bool:
        return bool(self.decision)

    @property
    def likely_loan(self) -> bool:
        return (self.loan or 0) >= LIKELY_LOAN

    @property
    def times_seen(self) -> int:
        return 0 if self.frequency is None else max(round(self.frequency), 1)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.search_key = search_key(self.form, self.gloss)
        super().save(*args, **kwargs)


# The verdicts and decisions that say something of an entry, and the status that each gives it.
STATUS_OF: dict[str, str] = {
    "correct": Entry.Status.CONFIRMED,
    "incorrect": Entry.Status.REJECTED,
    "ambiguous": Entry.Status.AMBIGUOUS,
}


class Spelling(models.Model):
    """A form in the community's orthography."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="spellings", db_index=False)
    form = models.CharField(max_length=LONGEST_FORM)
    text = models.CharField(max_length=2 * LONGEST_FORM)
    predicted = models.BooleanField()
    typed = models.BooleanField(default=False)  # in the site, and so never overwritten
    search_key = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "form"], name="one_spelling_a_form")]
        indexes = [models.Index(fields=["project"], condition=models.Q(typed=True), name="spellings_typed")]


class SpellingPair(models.Model):
    """A row of an uploaded table: a word or a sentence, in phonemes and in the orthography."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="spelling_pairs")
    table = models.CharField(max_length=255)
    phonemes = models.TextField()
    spelling = models.TextField()


class Attestation(models.Model):
    """A text, and a voice in it, in which an entry was found. It outlasts the run, and the text."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="attestations")
    corpus = models.ForeignKey(Corpus, models.SET_NULL, null=True, related_name="+")
    voice = models.TextField(blank=True)
