from django.conf import settings
from django.db import models

from lexicon_app.models.projects import Project, Role


class Invitation(models.Model):
    """A one-time link. The one without a project sets up the site's first account."""

    digest = models.CharField(max_length=64, unique=True)
    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="invitations")
    role = models.CharField(max_length=10, choices=Role, default=Role.OWNER)
    expires = models.DateTimeField()
    maker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    place = models.UUIDField(null=True)  # of the judge whom the person has been until now


class ApiToken(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)


class Attempt(models.Model):
    """A recent guess at a password or code."""

    key = models.CharField(max_length=64, db_index=True)
    made = models.DateTimeField(auto_now_add=True, db_index=True)
