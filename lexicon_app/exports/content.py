"""A project as the writers take it."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Count

from lexicon_app.errors import NothingToExport, UserError
from lexicon_app.exports.dictionary import headwords, vocabulary
from lexicon_app.exports.edition import edition_of, title_of
from lexicon_app.exports.flex import for_flex
from lexicon_app.exports.originals import GIVEN_BACK
from lexicon_app.exports.sounds import recorded_words, with_sounds
from lexicon_app.exports.texts import analysed_utterances
from lexicon_app.formats.writers.content import Dictionary, Headword, Languages, Texts, Written
from lexicon_app.formats.writers.registry import EXPORTS, USUAL_FILTERS, Export
from lexicon_app.lexicon.selection import select_senses
from lexicon_app.models import Project


class Size(NamedTuple):
    lexemes: int
    senses: int
    forms: int = 0  # that FLEx gets as entries of their own
    sounds: int = 0


def export(project: Project, name: str, **chosen: Any) -> Written:
    """The `chosen` filters are those of `select_senses`. In the texts they say which glosses to keep."""
    format = EXPORTS[name]
    filters = _filters(format, chosen)
    narrowed = filters if _filtered(filters) else None
    if give_back := GIVEN_BACK.get(name):
        return give_back(project, _languages(project), narrowed)
    if format.takes == "texts":
        texts = analysed_utterances(project, narrowed, uncut=format.uncut)
        return format.write(Texts(project.name, _languages(project), texts))
    listed = vocabulary(project) if format.every_word and not narrowed else headwords(project, filters)
    dictionary = _dictionary(project, format, listed, filters)
    if not dictionary.headwords:
        cause = "FLEx has all of these already" if listed else "No entries match"
        raise NothingToExport(f"{cause}, so there is nothing to export. {format.filters_hint}".rstrip())
    if format.purpose == "community":
        dictionary = dictionary._replace(title=title_of(project), edition=edition_of(project))
    return format.write(dictionary)


def dictionary_sizes(project: Project, **chosen: Any) -> dict[str, Size]:
    """What each format would hold. Without those that would list every word, or that cannot be made."""

    @cache
    def counted(*filters: tuple[str, Any]) -> Size:
        senses = select_senses(project, **dict(filters)).order_by()
        return Size(**senses.aggregate(lexemes=Count("lexeme", distinct=True), senses=Count("id")))

    sizes = {
        name: counted(*filters.items())
        for name, format in EXPORTS.items()
        for filters in [_filters(format, chosen)]
        if format.takes == "dictionary" and (_filtered(filters) or not format.every_word)
    }
    if project.word_lists.exists():
        del sizes["lift"], sizes["lift-audio"]
        with suppress(UserError):  # the download explains it
            sizes |= _sizes_for_flex(project, _filters(EXPORTS["lift"], chosen))
    return sizes


def _sizes_for_flex(project: Project, filters: dict[str, Any]) -> dict[str, Size]:
    """Once they are matched with what FLEx has."""
    words = _dictionary(project, EXPORTS["lift-audio"], headwords(project, filters), filters).headwords
    silent = Size(
        sum(bool(word.senses or word.other_forms) for word in words),
        sum(len(word.senses) for word in words),
        sum(len(word.other_forms) for word in words),
    )
    heard = silent._replace(lexemes=len(words), sounds=sum(bool(word.sound) for word in words))
    return {"lift": silent, "lift-audio": heard}


def _dictionary(
    project: Project, format: Export, listed: list[Headword], filters: dict[str, Any]
) -> Dictionary:
    dictionary = Dictionary(project.name, _languages(project), listed)
    recorded = recorded_words(project) if format.sound else {}
    if format.purpose == "flex":
        dictionary = for_flex(project, dictionary, filters, recorded)
    return with_sounds(dictionary, recorded)


def _languages(project: Project) -> Languages:
    return Languages(project.language_tag, project.language, project.gloss_tag)


def _filtered(filters: Mapping[str, Any]) -> bool:
    return {name: value for name, value in filters.items() if name != "order"} != USUAL_FILTERS


def _filters(format: Export, chosen: Mapping[str, Any]) -> dict[str, Any]:
    return {**format.filters, **{key: value for key, value in chosen.items() if value}}
