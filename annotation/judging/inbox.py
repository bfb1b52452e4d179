"""Speakers' corrections and notes, until a linguist has dealt with them."""

from typing import Any

from django.db import transaction
from django.db.models import Q

from annotation.judging.judgments import for_display
from annotation.judging.outcomes import refresh_corrections
from annotation.models import Handling, Judgment, Reason, SpokenNote, is_standing
from lexicon_app.errors import UserError
from lexicon_app.lexicon.editing import correct_entry
from lexicon_app.lexicon.spellings import type_spelling
from lexicon_app.models import Entry, Project

# The other reasons only explain a rejection.
_WORTH_READING = (
    ~Q(note="")
    | Q(pk__in=SpokenNote.objects.values("judgment"))  # a join would be made for every verdict
    | ~Q(corrected_form="")
    | ~Q(corrected_gloss="")
    | Q(reason__in=[Reason.OTHER_DIALECT, Reason.BORROWED])
)


def remarks(project: Project, *, handled: bool = False) -> Any:
    """The newest first. What a speaker said on their phone stays, though a linguist tapped for them since."""
    standing = is_standing() | (Q(assisted=False) & is_standing(assisted=False))
    said = Judgment.objects.visible(project).filter(_WORTH_READING, standing, handling__isnull=not handled)
    return for_display(said).select_related("entry__replaced_by", "handling").order_by("-id")


@transaction.atomic
def handle(judgment: Judgment, *, user: Any, outcome: str) -> Handling:
    """Only the first time counts."""
    entry = judgment.entry
    project = entry.project
    project.lock()
    if earlier := Handling.objects.filter(judgment=judgment).first():
        return earlier
    entry.refresh_from_db()
    if outcome == Handling.Outcome.CORRECTED:
        if not judgment.correction or judgment.correction.withdrawn:
            raise UserError("That is no correction that can be used as it is. Edit the lexeme by hand.")
        correct_entry(entry.replaced_by or entry, judgment.correction, user=user)
    elif outcome == Handling.Outcome.SPELLING:
        if not judgment.corrected_form:
            raise UserError("The speaker typed no word.")
        type_spelling(project, (entry.replaced_by or entry).form, judgment.corrected_form, user=user)
    handling = Handling.objects.create(judgment=judgment, user=user, outcome=outcome)
    refresh_corrections(project, Entry.objects.filter(pk=judgment.correction_id or 0))
    return handling


@transaction.atomic
def put_back(judgment: Judgment) -> None:
    project = judgment.entry.project
    project.lock()
    Handling.objects.filter(judgment=judgment).delete()
    refresh_corrections(project, Entry.objects.filter(pk=judgment.correction_id or 0))
