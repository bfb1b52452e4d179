from django.db import models

from lexicon_app.models.corpora import Corpus, Upload
from lexicon_app.models.projects import Project
from lexicon_app.models.shapes import Text


class Recording(models.Model):
    """Recorders reuse names, so it is tied to its text. Until it is, it plays in any text that names it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="recordings")
    corpus = models.ForeignKey(Corpus, models.SET_NULL, null=True, related_name="recordings")
    set_aside = models.BooleanField(default=False)  # replaced, or its text or sentence has gone
    # A text's file that still waits in the preview, and by whose numbers it is named.
    came_with = models.ForeignKey(Upload, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=255)
    key = models.CharField(max_length=255)  # the name as it is matched: lower case, with no extension
    file = models.FileField()
    duration_ms = models.BigIntegerField()
    # What its sentences can no longer tell, once they are removed.
    voices = models.JSONField(default=list)
    withdrawn = models.BooleanField(default=False)

    SHAPES = {"voices": list[Text]}

    class Meta:
        ordering = ["key", "id"]
        indexes = [models.Index(fields=["project", "key"], name="recordings_by_name")]
        constraints = [
            models.UniqueConstraint(
                fields=["corpus", "key"],
                condition=models.Q(set_aside=False),
                name="one_recording_a_name_in_a_text",
            )
        ]
