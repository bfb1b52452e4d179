import uuid

from django.db import models

from lexicon_app.models.corpora import Utterance
from lexicon_app.models.shapes import Fraction


class Slip(models.Model):
    """A word of a transcription that a run takes for a mistyping or mishearing of another."""

    class Outcome(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        KEPT = "kept", "Kept as typed"

    uuid = models.UUIDField(default=uuid.uuid4, editable=False)
    utterance = models.ForeignKey(Utterance, models.CASCADE, related_name="slips")
    transcription = models.TextField()  # in which `start` counts; the slip lapses if the sentence differs
    start = models.PositiveIntegerField()
    typed = models.TextField()
    reading = models.TextField()
    gloss = models.TextField(blank=True)
    probability = models.FloatField()
    outcome = models.CharField(max_length=8, choices=Outcome, default=Outcome.WAITING)

    SHAPES = {"probability": Fraction}

    @property
    def written(self) -> str:
        return self.reading if self.outcome == self.Outcome.ACCEPTED else self.typed

    @property
    def before(self) -> str:
        return self.transcription[: self.start]

    @property
    def after(self) -> str:
        return self.transcription[self.start + len(self.written) :]
