"""Adding speakers, and finding the one that a member or a name stands for."""

import unicodedata
from statistics import mode
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from annotation.models import Speaker
from lexicon_app.errors import UserError
from lexicon_app.models import Membership, Project, Role
from lexicon_app.storage.consent_notes import mark, note


def add_speaker(project: Project, **details: Any) -> Speaker:
    with transaction.atomic():
        project.lock()
        number = (project.speakers.aggregate(last=Max("number"))["last"] or 0) + 1
        return update_speaker(Speaker(project=project, number=number), **details)


def commonest_language(project: Project, **_: object) -> str:
    """Of those that were set for the speakers' screens."""
    languages = (
        project.speakers.filter(withdrawn=False).exclude(language="").values_list("language", flat=True)
    )
    return mode(languages) if languages else ""


def unnamed_judges(project: Project, **_: object) -> list[str]:
    judges = project.speakers.filter(erased=False).exclude(named=True, withdrawn=False)
    return [name for judge in judges for name in judge.names]


def update_speaker(speaker: Speaker, **details: Any) -> Speaker:
    was_named = bool(speaker.pk) and speaker.project.speakers.filter(pk=speaker.pk, named=True).exists()
    for field, value in details.items():
        setattr(speaker, field, value)
    speaker.name = _tidy(speaker.name)
    if speaker.consent != Speaker.Consent.UNRECORDED and not speaker.consent_date:
        speaker.consent_date = timezone.localdate()
    with transaction.atomic():
        speaker.project.lock()
        if speaker.project.speakers.filter(name__iexact=speaker.name).exclude(pk=speaker.pk).exists():
            raise UserError(f"There is already a speaker called {speaker.name}.")
        if speaker.pk and "name" in details:
            _remember_name(speaker)
        speaker.save(update_fields=[*details, "consent_date"] if speaker.pk else None)
        if "named" in details and speaker.named != was_named:
            note(speaker.project, mark(speaker.project, "judge", speaker.uuid, "unnamed"), holds=was_named)
    return speaker


def _remember_name(speaker: Speaker) -> None:
    """Before it is changed, since an export can hide only a name that is still known."""
    stored = Speaker.objects.filter(pk=speaker.pk)
    name, earlier = stored.values_list("name", "earlier_names").get()
    speaker.earlier_names = sorted({name, *(earlier or ())} - {speaker.name}) or None
    stored.update(earlier_names=speaker.earlier_names)


def speaker_for(membership: Membership) -> Speaker:
    """The member as a judge, made on first use."""
    project = membership.project
    own = project.speakers.filter(user=membership.user_id)
    if speaker := own.first():
        return speaker
    with transaction.atomic():
        project.lock()
        return own.first() or _earlier_self(membership) or _new_judge(membership)


def _earlier_self(membership: Membership) -> Speaker | None:
    """Accounts stay behind when a project moves. A namesake who never had one is someone else."""
    vacant = membership.project.speakers.filter(had_account=True, user=None)
    speaker = vacant.filter(name__iexact=membership.user.username).first()
    return speaker and update_speaker(speaker, user=membership.user)


def _new_judge(membership: Membership) -> Speaker:
    taken = {name.lower() for name in membership.project.speakers.values_list("name", flat=True)}
    name = membership.user.username
    names = [name, *(f"{name} ({number})" for number in range(2, len(taken) + 2))]
    free = next(name for name in names if name.lower() not in taken)
    return add_speaker(membership.project, name=free, user=membership.user, had_account=True)


def enrol_members(project: Project) -> None:
    """So that members with the speaker role can be chosen before they first judge."""
    enrolled = project.speakers.exclude(user=None).values("user")
    for membership in project.memberships.filter(role=Role.SPEAKER).exclude(user__in=enrolled):
        speaker_for(membership)


def speaker_named(project: Project, name: str) -> Speaker:
    if speaker := project.speakers.filter(name=_tidy(name)).first():
        return speaker
    if membership := project.memberships.filter(user__username=name).first():
        return speaker_for(membership)
    raise UserError(f"The project has no speaker called {name}. Add the speaker first.")


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))
