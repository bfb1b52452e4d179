"""Speakers' corrections and notes, until a linguist has dealt with them."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Q

from annotation.judging.judgments import for_display
from annotation.judging.outcomes import refresh_corrections
from annotation.models import Handling, Judgment, Reason, SpokenNote, is_standing
from lexicon_app.errors import UserError
from lexicon_app.formats.source import clean
from lexicon_app.lexicon.articles import spellings_of
from lexicon_app.lexicon.proposed_corrections import correct_entry
from lexicon_app.lexicon.spellings import type_spelling
from lexicon_app.models import Entry, Project, Spelling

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


def as_shown(project: Project, judgments: Iterable[Judgment]) -> list[tuple[Judgment, Spelling | None, str]]:
    """Each with the spelling, and the state of the entry, that what the speaker typed would replace."""
    forms = {judgment: (judgment.entry.replaced_by or judgment.entry).form for judgment in judgments}
    spellings = spellings_of(project, set(forms.values()))
    return [(judgment, spellings.get(form), _state(judgment)) for judgment, form in forms.items()]


def _state(judgment: Judgment) -> str:
    """What making its correction would overrule. Further verdicts on the old entry are no part of that."""
    now, correction = judgment.entry.replaced_by or judgment.entry, judgment.correction
    return f"{now.uuid} {now.decision} {correction and correction.status}"


@transaction.atomic
def handle(
    judgment: Judgment, *, user: Any, outcome: str, seen_spelling: str | None = None, seen: str = ""
) -> Handling:
    """Only the first time counts. `seen_spelling` and the state that was `seen` are a page's."""
    entry = judgment.entry
    project = entry.project
    project.lock()
    if earlier := Handling.objects.filter(judgment=judgment).first():
        return earlier
    entry.refresh_from_db()
    if outcome == Handling.Outcome.CORRECTED:
        if not judgment.correction or judgment.correction.withdrawn:
            raise UserError("That is no correction that can be used as it is. Edit the lexeme by hand.")
        if seen and seen != _state(Judgment.objects.get(pk=judgment.pk)):
            raise UserError(f"{entry} has been changed or decided meanwhile. Open the inbox again.")
        correct_entry(entry.replaced_by or entry, judgment.correction, user=user)
    elif outcome == Handling.Outcome.SPELLING:
        if not judgment.corrected_form:
            raise UserError("The speaker typed no word.")
        form = (entry.replaced_by or entry).form
        if seen_spelling is not None:
            shown = [clean(seen_spelling), clean(judgment.corrected_form)]
            if project.spellings.filter(form=form, predicted=False).exclude(text__in=shown).exists():
                raise UserError("The word has been given another spelling meanwhile. Open the inbox again.")
        type_spelling(project, form, judgment.corrected_form, user=user)
    handling = Handling.objects.create(judgment=judgment, user=user, outcome=outcome)
    refresh_corrections(project, Entry.objects.filter(pk=judgment.correction_id or 0))
    return handling


def is_in_force(judgment: Judgment) -> bool:
    """Whether the lexicon has its correction in place of the entry, whatever the inbox says."""
    return bool(judgment.correction_id) and judgment.entry.replaced_by_id == judgment.correction_id


@transaction.atomic
def put_back(judgment: Judgment) -> None:
    project = judgment.entry.project
    project.lock()
    Handling.objects.filter(judgment=judgment).delete()
    refresh_corrections(project, Entry.objects.filter(pk=judgment.correction_id or 0))
