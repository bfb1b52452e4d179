"""Members' roles."""

from django.db import transaction

from lexicon_app.errors import UserError
from lexicon_app.models import Membership, Role


@transaction.atomic
def change_role(membership: Membership, role: str | None) -> None:
    """No role removes the member. Their judgments stay."""
    membership.project.lock()
    others = membership.project.memberships.filter(role=Role.OWNER).exclude(pk=membership.pk)
    if role != Role.OWNER and not others.exists():
        raise UserError("A project needs an owner. Make someone else an owner first.")
    if role:
        membership.role = role
        membership.save()
    else:
        membership.delete()
