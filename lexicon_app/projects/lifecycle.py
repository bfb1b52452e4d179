"""Making, finding and erasing projects."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from lexicon_app.errors import UserError
from lexicon_app.models import Membership, Project, Role, Run
from lexicon_app.projects.follow_ups import finish
from lexicon_app.storage import bulk, consent_notes, erasure, files

# The name of a project that is still being written. With no members, no page or export reaches it.
STAGED = " "
_ABANDONED = timedelta(minutes=30)


@transaction.atomic
def create_project(owner: Any, **fields: Any) -> Project:
    project = Project.objects.create(**fields)
    Membership.objects.create(project=project, user=owner, role=Role.OWNER)
    return project


def project_named(name: str) -> Project:
    """By name or number. For the command line, whose user has the data folder and so needs no role."""
    projects = list(Project.objects.exclude(name__in=["", STAGED]).order_by("id"))
    found = [project for project in projects if name in (project.name, str(project.pk))]
    if len(found) != 1:
        listed = "; ".join(f"{project.pk}: {project.name}" for project in projects) or "none yet"
        raise UserError(f"“{name}” is not the name or number of one project. The projects are: {listed}.")
    finish(found[0])
    return found[0]


def erase_project(project: Project) -> None:
    """Its members lose it at once. Its rows go in batches, so that other projects' verdicts need not wait."""
    with transaction.atomic():
        project.lock()
        project.memberships.all().delete()
        bulk.delete_alone(project.invitations.all())  # and not revoked, so that a restore undoes it all
        project.runs.filter(status__in=Run.ACTIVE).update(status=Run.Status.CANCELLED)
        Project.objects.filter(pk=project.pk).update(name="", follow_ups=[])
    consent_notes.forget_voices(project)
    finish_erasing_projects()


def finish_erasing_projects() -> None:
    """Those that a crash left half erased, or half written."""
    abandoned = Q(name=STAGED, created__lt=timezone.now() - _ABANDONED)
    doomed = Project.objects.filter(Q(name="") | abandoned, memberships=None)
    if doomed.exists():
        with files.releasing_unused():
            erasure.purge(doomed)
        erasure.leave_no_trace()
