from django.db import models

from lexicon_app.models.projects import Project


class Recording(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="recordings")
    name = models.CharField(max_length=255)
    key = models.CharField(max_length=255)  # the name as it is matched: lower case, with no extension
    file = models.FileField()
    duration_ms = models.BigIntegerField()

    class Meta:
        ordering = ["key"]
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="one_recording_a_name")]
