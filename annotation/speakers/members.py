"""A member's place among the judges, as they join and leave. One person must count as one judge."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from annotation.models import LONGEST_CONSENT_NOTE, Speaker
from annotation.speakers.codes import revoke_code
from annotation.speakers.roster import update_speaker
from lexicon_app.errors import UserError
from lexicon_app.models import Membership, Project


def places(project: Project) -> QuerySet[Speaker]:
    """The judges whom a member may turn out to be."""
    return project.speakers.filter(user=None, withdrawn=False)


@transaction.atomic
def give_place(membership: Membership, speaker: Speaker) -> None:
    project = membership.project
    project.lock()
    if not places(project).filter(pk=speaker.pk).exists():
        raise UserError(f"{speaker} is another member, or has withdrawn.")
    if present := project.speakers.filter(user=membership.user_id).first():
        _stand_down(present, speaker)
    update_speaker(speaker, user=membership.user, had_account=True)


def seat_invited(membership: Membership, place: UUID | None, **_: Any) -> None:
    """Someone who has a place keeps it."""
    project = membership.project
    speaker = place and project.speakers.filter(uuid=place, user=None).first()
    if speaker and not project.speakers.filter(user=membership.user_id).exists():
        update_speaker(speaker, user=membership.user, had_account=True)


def shut_out(membership: Membership, **_: Any) -> None:
    for speaker in membership.project.speakers.filter(user=membership.user_id):
        revoke_code(speaker)


def _stand_down(present: Speaker, successor: Speaker) -> None:
    """A member is enrolled before they first judge, and may have been dealt cards."""
    if present.withdrawn or present.judgments.exists() or present.spoken_words.exists():
        raise UserError(
            f"This member has already worked as {present}. If {successor} is the same person, "
            "withdraw one of the two under Settings › Consent, so that they count once."
        )
    dealt = successor.cards.filter(entry=OuterRef("entry"), session=OuterRef("session"))
    present.cards.filter(~Exists(dealt)).update(speaker=successor)
    # A phone may hold verdicts under any of them.
    earlier = [*(successor.earlier_uuids or []), *(present.earlier_uuids or []), str(present.uuid)]
    names = sorted({*(successor.earlier_names or []), *present.names})  # for exports to go on hiding
    details = _joined_details(present, successor)
    present.delete()
    update_speaker(successor, earlier_uuids=earlier, earlier_names=names, **details)


def _joined_details(present: Speaker, successor: Speaker) -> dict[str, Any]:
    """The successor's own stand. A second record of consent goes into the note."""
    fields = ("language", "translation_language")
    details = {name: getattr(successor, name) or getattr(present, name) for name in fields}
    notes = [successor.consent_note, present.consent_note]
    given = present.consent, present.consent_date
    if successor.consent == Speaker.Consent.UNRECORDED:
        details |= {
            "consent": present.consent,
            "consent_date": present.consent_date or successor.consent_date,
        }
    elif present.consent != Speaker.Consent.UNRECORDED and given != (
        successor.consent,
        successor.consent_date,
    ):
        notes.insert(1, f"{present.get_consent_display()}, {present.consent_date}")
    note = "; ".join(filter(None, dict.fromkeys(notes)))
    if len(note) > LONGEST_CONSENT_NOTE:
        raise UserError(f"What {present} and {successor} agreed to is too long to join. Shorten it first.")
    return details | {"consent_note": note}
