from django.db import models

from lexicon_app.models.corpora import Tiers
from lexicon_app.models.entries import LONGEST_FORM, LONGEST_GLOSS
from lexicon_app.models.lexemes import OtherMeanings
from lexicon_app.models.projects import Project
from lexicon_app.models.shapes import Text


class WordList(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="word_lists")
    name = models.CharField(max_length=255)
    file = models.FileField()
    size = models.PositiveIntegerField(default=0)
    notes = models.JSONField(default=list)  # what to check, and what was not read
    mapping = models.JSONField(default=dict)  # the columns, writing systems and encoding that were read

    SHAPES = {"notes": list[Text], "mapping": Tiers}

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_word_list_a_name")]


class KnownWord(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="known_words", db_index=False)
    word_list = models.ForeignKey(WordList, models.CASCADE, related_name="words")
    listed_form = models.CharField(max_length=LONGEST_FORM)
    form = models.CharField(max_length=LONGEST_FORM)  # as the project's inventory reads it
    gloss = models.CharField(max_length=LONGEST_GLOSS, blank=True)
    part_of_speech = models.TextField(blank=True)
    spelling = models.TextField(blank=True)
    headword = models.CharField(
        max_length=LONGEST_FORM, blank=True
    )  # as listed, if this is another form of it
    homograph = models.PositiveSmallIntegerField(default=0)
    other_meanings = models.JSONField(null=True)  # of its sense, by language

    SHAPES = {"other_meanings": OtherMeanings}

    class Meta:
        indexes = [models.Index(fields=["project", "form"])]


class WaitingList(models.Model):
    """A word list, or a table of spellings, that waits in the preview."""

    class Kind(models.TextChoices):
        WORDS = "words"
        SPELLINGS = "spellings"

    project = models.ForeignKey(Project, models.CASCADE, related_name="waiting_lists")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=255)
    file = models.FileField()

    class Meta:
        ordering = ["id"]
