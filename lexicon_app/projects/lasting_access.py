"""Whoever was shut out stays out after a restore. Each change of access leaves a note, as consent does."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User

from lexicon_app.models import ApiToken, Invitation, Project, Role
from lexicon_app.projects.access_notes import password_mark, revoked_mark, role_mark
from lexicon_app.projects.members import set_role
from lexicon_app.storage.consent_notes import Note


def shut_out_again(notes: Sequence[Note]) -> list[tuple[str, str]]:
    """In a scratch copy of a backup. Returns each project that needed a new owner, with that account."""
    now = {note.mark: note.content for note in notes}
    users = list(User.objects.order_by("-is_superuser", "id"))
    for user in users:
        if password_mark(user) in now:
            User.objects.filter(pk=user.pk).update(password=now[password_mark(user)] or user.password)
            ApiToken.objects.filter(user=user).delete()
    secrets: list[Any] = [*ApiToken.objects.all(), *Invitation.objects.all()]
    for secret in secrets:
        if revoked_mark(secret.digest) in now:
            secret.delete()
    new_owners = []
    for project in Project.objects.exclude(memberships=None):
        if _lower_roles(project, now) and not project.memberships.filter(role=Role.OWNER).exists():
            # The present owners may have no account yet. The first account can read every backup anyway.
            owners = [user for user in users if now.get(role_mark(project, user)) == Role.OWNER]
            for heir in owners or users[:1]:
                project.memberships.update_or_create(user=heir, defaults={"role": Role.OWNER})
                new_owners.append((project.name, heir.username))
    return new_owners


def _lower_roles(project: Project, now: dict[str, str]) -> bool:
    lowered = False
    for membership in project.memberships.select_related("user"):
        role = now.get(role_mark(project, membership.user), membership.role)
        if role not in Role.values or not Role(role).covers(Role(membership.role)):
            set_role(membership, role if role in Role.values else None)
            lowered = True
    return lowered
