"""What people did to the dictionary, as data. `lexicon/history.py` words it and undoes it."""

import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from lexicon_app.models.corpora import Utterance
from lexicon_app.models.entries import Entry
from lexicon_app.models.lexemes import Lexeme, OtherMeanings, Sense
from lexicon_app.models.projects import Project, earlier_language
from lexicon_app.models.shapes import Text, Whole


class Change(models.Model):
    class Action(models.TextChoices):
        ADDED = "added", "Added by hand"
        EDITED = "edited"
        MERGED = "merged"
        SPLIT = "split"
        SETTLED = "settled"
        REOPENED = "reopened", "Took back the decision"

    uuid = models.UUIDField(default=uuid.uuid4, editable=False)
    project = models.ForeignKey(Project, models.CASCADE, related_name="changes")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    action = models.CharField(max_length=10, choices=Action)
    lexemes = models.ManyToManyField(Lexeme, related_name="changes")
    note = models.CharField(max_length=1000, blank=True)
    created = models.DateTimeField(default=timezone.now)
    language = earlier_language()
    undone = models.BooleanField(default=False)
    reversible = models.BooleanField(default=True)  # release 0.1.0 did not keep the earlier values

    class Meta:
        ordering = ["-id"]


class Alteration(models.Model):
    """One field of one lexeme, sense or entry. A reference to another row is that row's UUID."""

    change = models.ForeignKey(Change, models.CASCADE, related_name="alterations")
    lexeme = models.ForeignKey(Lexeme, models.CASCADE, null=True, related_name="alterations")
    sense = models.ForeignKey(Sense, models.CASCADE, null=True, related_name="alterations")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="alterations")
    # With a sense, the sentence that became its example or ceased to be one.
    utterance = models.ForeignKey(Utterance, models.CASCADE, null=True, related_name="+")
    field = models.CharField(max_length=20)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)

    SHAPES = dict.fromkeys(["before", "after"], bool | Whole | Text | OtherMeanings)

    class Meta:
        ordering = ["id"]
