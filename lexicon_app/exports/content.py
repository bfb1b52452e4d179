"""A project as the writers take it."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Count

from lexicon_app.errors import NothingToExport
from lexicon_app.exports.dictionary import headwords, vocabulary
from lexicon_app.exports.edition import edition_of, title_of
from lexicon_app.exports.flex import for_flex
from lexicon_app.exports.listed import with_listed_details
from lexicon_app.exports.originals import GIVEN_BACK
from lexicon_app.exports.sounds import with_sounds
from lexicon_app.exports.texts import analysed_utterances
from lexicon_app.formats.writers.content import Dictionary, Languages, Texts
from lexicon_app.formats.writers.registry import EXPORTS, USUAL_FILTERS, Export
from lexicon_app.lexicon.selection import select_senses
from lexicon_app.models import Project


def export(project: Project, name: str, **chosen: Any) -> bytes:
    """The `chosen` filters are those of `select_senses`. In the texts they say which glosses to keep."""
    format = EXPORTS[name]
    filters = _filters(format, chosen)
    filtered = _filtered(filters)
    languages = Languages(project.language_tag, project.language, project.gloss_tag)
    if give_back := GIVEN_BACK.get(name):
        return give_back(project, languages, filters if filtered else None)
    if format.takes == "texts":
        texts = analysed_utterances(project, filters if filtered else None, uncut=format.uncut)
        return format.write(Texts(project.name, languages, texts))
    listed = vocabulary(project) if format.every_word and not filtered else headwords(project, filters)
    dictionary = with_listed_details(project, Dictionary(project.name, languages, listed))
    if format.function.startswith("lift"):
        dictionary = for_flex(project, dictionary, filters)
    if not dictionary.headwords:
        cause = "FLEx has all of these already" if listed else "No entries match"
        raise NothingToExport(f"{cause}, so there is nothing to export. {format.filters_hint}".rstrip())
    if format.purpose == "community":
        dictionary = dictionary._replace(title=title_of(project), edition=edition_of(project))
    return format.write(with_sounds(project, dictionary) if format.sound else dictionary)


def dictionary_sizes(project: Project, **chosen: Any) -> dict[str, tuple[int, int]]:
    """How many lexemes and senses each format would hold. Without those that would list every word."""
    counted: dict[str, tuple[int, int]] = {}
    sizes = {}
    for name, format in EXPORTS.items():
        filters = _filters(format, chosen)
        if format.takes == "dictionary" and not (format.every_word and not _filtered(filters)):
            if (key := repr(filters)) not in counted:
                senses = select_senses(project, **filters).order_by()
                counts = senses.aggregate(lexemes=Count("lexeme", distinct=True), senses=Count("id"))
                counted[key] = (counts["lexemes"], counts["senses"])
            sizes[name] = counted[key]
    return sizes


def _filtered(filters: Mapping[str, Any]) -> bool:
    return {name: value for name, value in filters.items() if name != "order"} != USUAL_FILTERS


def _filters(format: Export, chosen: Mapping[str, Any]) -> dict[str, Any]:
    return {**format.filters, **{key: value for key, value in chosen.items() if value}}
