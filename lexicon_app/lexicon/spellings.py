"""Spellings that a linguist types. No run overwrites them."""

from typing import Any

from lexicon_app.errors import UserError
from lexicon_app.formats.source import clean
from lexicon_app.lexicon.history import Edit, editing
from lexicon_app.lexicon.summaries import in_dictionary
from lexicon_app.models import Change, Lexeme, Project
from lexicon_app.models.entries import LONGEST_FORM


def type_spelling(project: Project, form: str, text: str, *, user: Any = None) -> None:
    with editing(project, user, Change.Action.EDITED) as edit:
        set_spelling(edit, form, text)


def set_spelling(edit: Edit, form: str, text: str) -> None:
    """An empty text leaves the form to be predicted again."""
    if len(text := clean(text)) > 2 * LONGEST_FORM:
        raise UserError(f"A spelling can have at most {2 * LONGEST_FORM} characters.")
    edit.spell(form, text)


def carry_spelling(edit: Edit, lexeme: Lexeme, old: str, new: str) -> None:
    """To a corrected form, unless that has a typed spelling of its own."""
    typed = dict(edit.project.spellings.filter(typed=True, form__in=[old, new]).values_list("form", "text"))
    if _is_left_over(edit, lexeme, new) if new in typed else old in typed:
        edit.spell(new, typed.get(old, ""))


def _is_left_over(edit: Edit, lexeme: Lexeme, form: str) -> bool:
    """Whether its spelling is from before a correction that this edit reverses, and no other word's."""
    back = [each.entry_id or 0 for each in edit.alterations if each.field == "replaced_by" and not each.after]
    standing = in_dictionary(edit.project.entries.filter(form=form, replaced_by=None))
    return standing.filter(pk__in=back).exists() and not standing.exclude(sense__lexeme=lexeme).exists()
