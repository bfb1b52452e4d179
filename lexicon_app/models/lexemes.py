"""The dictionary: lexemes, their senses, and through those the entries that stand for them.

A run may regroup whatever has no pinned entry. Rows are emptied and never deleted, so that their ids last.
"""

import uuid
from typing import Literal

from django.db import models

from lexicon_app.models.corpora import Utterance
from lexicon_app.models.entries import LONGEST_FORM, LONGEST_GLOSS, RARITY, Entry
from lexicon_app.models.projects import Project
from lexicon_app.models.shapes import Fraction, Tag, Text

LONGEST_DEFINITION = 2000
LONGEST_PART_OF_SPEECH = 40
OtherMeanings = dict[Tag, dict[Literal["gloss", "definition"], Text]]
SENSE_DETAILS = ("part_of_speech", "definition")
SENSE_FIELDS = ("gloss", *SENSE_DETAILS)  # what a person can type of a sense


class Lexeme(models.Model):
    class Kind(models.TextChoices):
        WORD = "", "An ordinary word"
        NAME = "name", "A name"
        LOAN = "loan", "A loanword"

    uuid = models.UUIDField(default=uuid.uuid4, editable=False)
    project = models.ForeignKey(Project, models.CASCADE, related_name="lexemes", db_index=False)
    citation = models.CharField(max_length=LONGEST_FORM)
    stem = models.CharField(max_length=LONGEST_FORM, blank=True)
    homonym = models.PositiveSmallIntegerField(default=0)
    kind = models.CharField(max_length=4, choices=Kind, blank=True)
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")  # for old links

    # Summed up from its senses by `lexicon/summaries.py`, so that the list is one indexed table.
    shown = models.BooleanField(default=False)
    form = models.CharField(max_length=LONGEST_FORM, blank=True)  # the citation, unless withdrawn or rejected
    gloss = models.CharField(max_length=LONGEST_GLOSS, blank=True)
    status = models.CharField(max_length=10, choices=Entry.Status, default=Entry.Status.UNJUDGED)
    known = models.BooleanField(default=False)  # a word list has one of its forms
    rank = models.PositiveIntegerField(null=True)
    confidence = models.FloatField(null=True)
    frequency = models.PositiveIntegerField(default=0)

    SHAPES = {"confidence": Fraction}

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "uuid"], name="one_lexeme_a_uuid")]
        indexes = [
            models.Index(fields=["project", "rank"]),
            models.Index(fields=["project", "form"]),
            models.Index(fields=["project", "gloss"]),
            models.Index(fields=["project", "citation"]),
            models.Index("project", RARITY, name="lexemes_by_frequency"),
        ]

    def __str__(self) -> str:
        return f"{self.form} ‘{self.gloss}’"

    @property
    def shown_stem(self) -> str:
        """A stem would give away a citation form that is withdrawn."""
        return self.stem if self.form == self.citation else ""


class Sense(models.Model):
    uuid = models.UUIDField(default=uuid.uuid4, editable=False)
    project = models.ForeignKey(Project, models.CASCADE, related_name="senses", db_index=False)
    lexeme = models.ForeignKey(Lexeme, models.CASCADE, related_name="senses")
    main = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")  # gives it its gloss
    definition = models.CharField(max_length=LONGEST_DEFINITION, blank=True)
    part_of_speech = models.CharField(max_length=LONGEST_PART_OF_SPEECH, blank=True)
    other_meanings = models.JSONField(default=dict)  # by language; they overrule the word lists'
    examples = models.ManyToManyField(Utterance, related_name="+")  # chosen by a person

    # Summed up from its entries. The face is the one that a card asks about; with none, it is not shown.
    face = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    gloss = models.CharField(max_length=LONGEST_GLOSS, blank=True)
    status = models.CharField(max_length=10, choices=Entry.Status, default=Entry.Status.UNJUDGED)
    known = models.BooleanField(default=False)  # a word list has one of its entries
    rank = models.PositiveIntegerField(null=True)
    confidence = models.FloatField(null=True)

    SHAPES = {"confidence": Fraction, "other_meanings": OtherMeanings}

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "uuid"], name="one_sense_a_uuid")]
        indexes = [
            models.Index(fields=["project", "rank"]),
            models.Index(fields=["project", "status", "rank"]),
        ]

    def __str__(self) -> str:
        return self.gloss
