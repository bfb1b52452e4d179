"""A project as the writers take it."""

from typing import Any

from lexicon_app.errors import UserError
from lexicon_app.exports.dictionary import headwords, vocabulary
from lexicon_app.exports.texts import analysed_utterances
from lexicon_app.formats.writers.content import Dictionary, Languages, Texts
from lexicon_app.formats.writers.registry import EXPORTS, USUAL_FILTERS
from lexicon_app.models import Project


def export(project: Project, name: str, **chosen: Any) -> bytes:
    """The `chosen` filters are those of `select_entries`. In the texts they say which glosses to keep."""
    format = EXPORTS[name]
    filters = {**format.filters, **{key: value for key, value in chosen.items() if value}}
    filtered = filters != USUAL_FILTERS
    languages = Languages(project.language_tag, project.language, project.gloss_tag)
    if format.takes == "texts":
        texts = analysed_utterances(project, filters if filtered else None, uncut=format.uncut)
        return format.write(Texts(project.name, languages, texts))
    listed = vocabulary(project) if format.every_word and not filtered else headwords(project, filters)
    if not listed:
        raise UserError(f"No entries match, so there is nothing to export. {format.filters_hint}".rstrip())
    return format.write(Dictionary(project.name, languages, listed))
