"""Members' roles, and what ends with them."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q

from lexicon_app.errors import UserError
from lexicon_app.models import Membership, Role
from lexicon_app.projects.access_notes import note_role
from lexicon_app.projects.accounts import invite
from lexicon_app.signals import member_removed


@transaction.atomic
def invite_member(owner: Membership, *, role: str, place: UUID | None = None) -> str:
    owner.project.lock()
    if not owner.project.memberships.filter(pk=owner.pk, role=Role.OWNER).exists():
        raise UserError("You are no longer an owner of this project.")
    return invite(owner.project, role, maker=owner.user, place=place)


@transaction.atomic
def change_role(membership: Membership, role: str | None) -> None:
    """No role removes the member. Their judgments stay."""
    membership.project.lock()
    membership.refresh_from_db(fields=["role"])
    others = membership.project.memberships.filter(role=Role.OWNER).exclude(pk=membership.pk)
    if role != Role.OWNER and not others.exists():
        raise UserError("A project needs an owner. Make someone else an owner first.")
    set_role(membership, role)


def set_role(membership: Membership, role: str | None) -> None:
    note_role(membership, role)
    if membership.role == Role.OWNER and role != Role.OWNER:
        # A link with no maker is older than that field, and may be theirs.
        membership.project.invitations.filter(Q(maker=membership.user_id) | Q(maker=None)).delete()
    if role:
        membership.role = role
        membership.save()
    else:
        member_removed.send(Membership, membership=membership)
        membership.delete()
