"""What people's work adds to the list of words that a run found, and takes from it."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from lexicon_app.lexicon.summaries import in_dictionary
from lexicon_app.models import Entry, FoundWord, Project
from lexicon_app.models.entries import PINNED

REJECTED = Entry.Status.REJECTED


def added_forms(project: Project) -> list[str]:
    """People's forms that the run in use did not find as words."""
    found = FoundWord.objects.filter(run=project.current_run_id or 0).values("form")
    theirs = (
        _accepted(project).filter(Q(held=True) | Q(status=Entry.Status.CONFIRMED)).exclude(form__in=found)
    )
    return list(theirs.order_by("form").values_list("form", flat=True).distinct())


def refused_forms(project: Project, among: Collection[str] | None = None) -> set[str]:
    """Rejected or corrected, and with no other meaning that people gave them or left standing."""
    entries = project.entries.in_use().filter(Q() if among is None else Q(form__in=among))
    refused = entries.filter(Q(status=REJECTED) | Q(replaced_by__isnull=False)).values("form")
    upheld = _accepted(project).filter(PINNED, form__in=refused).values("form")
    return set(refused.exclude(form__in=upheld).values_list("form", flat=True))


def _accepted(project: Project) -> QuerySet[Entry]:
    standing = in_dictionary(project.entries.filter(replaced_by=None))
    return standing.exclude(status=REJECTED).exclude(sense__status=REJECTED)
