"""Spellings that a linguist types. No run overwrites them."""

from django.db import transaction

from lexicon_app.errors import UserError
from lexicon_app.formats.source import clean
from lexicon_app.models import Project
from lexicon_app.models.entries import LONGEST_FORM
from lexicon_app.storage.search import fold


@transaction.atomic
def type_spelling(project: Project, form: str, text: str) -> None:
    """An empty text leaves the form to be predicted again."""
    project.lock()
    if len(text := clean(text)) > 2 * LONGEST_FORM:
        raise UserError(f"A spelling can have at most {2 * LONGEST_FORM} characters.")
    project.spellings.filter(form=form).delete()
    if text:
        project.spellings.create(form=form, text=text, search_key=fold(text), predicted=False, typed=True)


def carry_spelling(project: Project, old: str, new: str) -> None:
    """To a corrected form, unless that has a typed spelling of its own."""
    typed = dict(project.spellings.filter(typed=True, form__in=[old, new]).values_list("form", "text"))
    if old in typed and new not in typed:
        type_spelling(project, new, typed[old])
