"""Getting in: the set-up link, invitations, password links and API tokens. None needs email."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from lexicon_app.errors import UserError
from lexicon_app.models import ApiToken, Invitation, Membership, Project, Role
from lexicon_app.projects.access_notes import note_role
from lexicon_app.projects.credentials import digest, new_secret
from lexicon_app.signals import member_joined

INVITATION_LIFE = timedelta(days=14)
SPENT = "This link has been used, has expired or was revoked. Ask for a new one."


def setup_path() -> str | None:
    """A link that makes the first account, while there is none."""
    return None if User.objects.exists() else invite(None, Role.OWNER)


def invite(project: Project | None, role: str, *, maker: Any = None, place: UUID | None = None) -> str:
    secret, expires = new_secret(), timezone.now() + INVITATION_LIFE
    Invitation.objects.create(
        digest=digest(secret), project=project, role=role, expires=expires, maker=maker, place=place
    )
    return reverse("invitation" if project else "setup", args=[secret])


def find_invitation(secret: str) -> Invitation:
    invitation = Invitation.objects.filter(digest=digest(secret), expires__gt=timezone.now()).first()
    if not invitation:
        raise UserError(SPENT)
    return invitation


def adds_nothing(invitation: Invitation, user: Any) -> bool:
    """Whether the user has its role already, or a higher one."""
    own = Membership.objects.filter(project=invitation.project_id or 0, user=user.pk or 0).first()
    return bool(own and Role(own.role).covers(Role(invitation.role)))


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """`user` may be new, and is saved only if the link still holds."""
    if invitation.project:
        invitation.project.lock()
    if adds_nothing(invitation, user):
        return
    spent = (
        Invitation.objects.filter(pk=invitation.pk)
        if invitation.project
        else Invitation.objects.filter(project=None)
    )
    if not spent.delete()[0]:
        raise UserError(SPENT)
    # The first account looks after the installation and its backups.
    user.is_superuser |= not invitation.project
    user.save()
    if invitation.project:
        membership, _ = Membership.objects.update_or_create(
            project=invitation.project, user=user, defaults={"role": invitation.role}
        )
        note_role(membership, membership.role)
        member_joined.send(Membership, membership=membership, place=invitation.place)


def reset_path(username: str) -> str:
    user = User.objects.filter(username=username).first()
    if not user:
        names = ", ".join(User.objects.order_by("username").values_list("username", flat=True)) or "none yet"
        raise UserError(f"There is no account “{username}”. The accounts are: {names}.")
    return reverse(
        "reset", args=[urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    )


def create_token(user: Any, name: str) -> tuple[ApiToken, str]:
    secret = new_secret()
    return ApiToken.objects.create(user=user, name=name, digest=digest(secret)), secret
