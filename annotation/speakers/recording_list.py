"""The confirmed words, in the order in which a speaker is taken through them."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from annotation.speakers.spoken_words import files_by_form
from lexicon_app.lexicon.selection import select_lexemes
from lexicon_app.models import Project
from lexicon_app.storage.cache import cached


class Prompt(NamedTuple):
    lexeme: int
    form: str
    recorded: bool


def prompts(project: Project) -> list[Prompt]:
    """Commonest first, since a sitting may end early. Homonyms sound alike, so they are said once."""
    lexemes = cached(project, "to-record", partial(_lexemes_by_form, project), until="stamp")
    recorded = files_by_form(project)
    return [Prompt(id, form, form in recorded) for form, id in lexemes.items()]


def _lexemes_by_form(project: Project) -> dict[str, int]:
    lexemes: dict[str, int] = {}
    for id, form in select_lexemes(project, status="confirmed", order="frequency").values_list("id", "form"):
        lexemes.setdefault(form, id)
    return lexemes


def next_unrecorded(listed: Sequence[Prompt], after: str) -> Prompt | None:
    """From the top, if `after` is not in the list."""
    start = next((place + 1 for place, prompt in enumerate(listed) if prompt.form == after), 0)
    return next((prompt for prompt in listed[start:] if not prompt.recorded), None)
