"""The notes that changes of access leave, for `lasting_access` to carry out on a backup."""

from typing import Any

from lexicon_app.models import Membership, Project
from lexicon_app.storage.consent_notes import mark, note


def role_mark(project: Project, user: Any) -> str:
    return mark(project, "account", _account(user), "role")


def password_mark(user: Any) -> str:
    return mark(None, "account", _account(user), "password")


def revoked_mark(digest: str) -> str:
    return mark(None, "secret", digest, "revoked")


def note_role(membership: Membership, role: str | None) -> None:
    note(membership.project, role_mark(membership.project, membership.user), content=role or "")


def note_password(user: Any) -> None:
    """Its hash, since the old password must not work again and the account must still open."""
    note(None, password_mark(user), content=user.password)


def note_revoked(instance: Any, **_: Any) -> None:
    """Of every token and invitation that is deleted, for whatever reason."""
    note(None, revoked_mark(instance.digest))


def _account(user: Any) -> str:
    """Another site's backup may have the same name under the same id."""
    return f"{user.username} {int(user.date_joined.timestamp())}"
