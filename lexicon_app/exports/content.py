"""A project as the writers take it."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Count

from lexicon_app.errors import NothingToExport, UserError
from lexicon_app.exports.dictionary import headwords, vocabulary
from lexicon_app.exports.edition import edition_of, title_of
from lexicon_app.exports.flex import adds_examples, for_flex
from lexicon_app.exports.originals import GIVEN_BACK
from lexicon_app.exports.sounds import recorded_words, with_sounds
from lexicon_app.exports.texts import analysed_utterances
from lexicon_app.formats.writers.content import Dictionary, Headword, Languages, Texts, Written
from lexicon_app.formats.writers.registry import EXPORTS, USUAL_FILTERS, Export
from lexicon_app.lexicon.selection import select_senses
from lexicon_app.models import Project
from lexicon_app.texts.translation_language import own_tag
from lexicon_app.web.language_names import language_name


class Size(NamedTuple):
    lexemes: int
    senses: int
    forms: int = 0  # that FLEx gets as entries of their own
    sounds: int = 0


@contextmanager
def _without_collecting() -> Iterator[None]:
    """An export keeps millions of objects until it ends. Looking for cycles in them takes a third longer."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_collecting()
def export(project: Project, name: str, *, language: str = "", **chosen: Any) -> Written:
    """The `chosen` filters are those of `select_senses`. In the texts they say which glosses to keep.

    `language` is that of a community's dictionary. The other formats carry all that the project has.
    """
    format = EXPORTS[name]
    filters = _filters(format, chosen)
    narrowed = filters if _filtered(filters) else None
    if give_back := GIVEN_BACK.get(name):
        return give_back(project, languages_of(project), narrowed)
    if format.takes == "texts":
        texts = analysed_utterances(project, narrowed, uncut=format.uncut)
        return format.write(Texts(project.name, languages_of(project), texts))
    listed = vocabulary(project) if format.every_word and not narrowed else headwords(project, filters)
    dictionary = _dictionary(project, format, listed, filters)
    if not dictionary.headwords:
        cause = "FLEx has all of these already" if listed else "No entries match"
        raise NothingToExport(f"{cause}, so there is nothing to export. {format.filters_hint}".rstrip())
    if format.purpose == "community":
        dictionary = _for_community(project, dictionary, _known_language(project, language))
    return format.write(dictionary)


def dictionary_sizes(project: Project, *, language: str = "", **chosen: Any) -> dict[str, Size | None]:
    """What each format would hold, but those that list every word. None where it takes `composed_sizes`."""

    @cache
    def counted(*filters: tuple[str, Any]) -> Size:
        senses = select_senses(project, **dict(filters)).order_by()
        return Size(**senses.aggregate(lexemes=Count("lexeme", distinct=True), senses=Count("id")))

    composed = _composed(project, language)
    return {
        name: None if format.purpose in composed else counted(*filters.items())
        for name, format in EXPORTS.items()
        for filters in [_filters(format, chosen)]
        if format.takes == "dictionary" and (_filtered(filters) or not format.every_word)
    }


@_without_collecting()
def composed_sizes(project: Project, *, language: str = "", **chosen: Any) -> dict[str, Size]:
    """Those that are known only once the dictionary is put together. Without any that cannot be made."""
    sizes, composed = {}, _composed(project, language)
    if "community" in composed:
        words = _in_language(headwords(project, _filters(EXPORTS["html"], chosen), examples=False), language)
        sizes["html"] = sizes["phone"] = Size(len(words), sum(len(word.senses) for word in words))
    with suppress(UserError):  # the download explains it
        sizes |= _sizes_for_flex(project, _filters(EXPORTS["lift"], chosen))
    return sizes


def _composed(project: Project, language: str) -> set[str]:
    """The purposes for which a dictionary may not be just the chosen senses."""
    return {"flex", "community"} if language in project.other_tags else {"flex"}


def _sizes_for_flex(project: Project, filters: dict[str, Any]) -> dict[str, Size]:
    """Once they are matched with what FLEx has."""
    listed = headwords(project, filters, examples=adds_examples(filters) and project.word_lists.exists())
    words = _dictionary(project, EXPORTS["lift-audio"], listed, filters).headwords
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
    dictionary = Dictionary(project.name, languages_of(project), listed)
    recorded = recorded_words(project) if format.sound else {}
    if format.purpose == "flex":
        dictionary = for_flex(project, dictionary, filters, recorded)
    return with_sounds(dictionary, recorded)


def _known_language(project: Project, language: str) -> str:
    tag = own_tag(project, language) if language else project.gloss_tag
    if tag not in (project.gloss_tag, *project.other_tags):
        raise UserError(f"The project has no translations or glosses in “{language}”.")
    return tag


def _for_community(project: Project, dictionary: Dictionary, language: str) -> Dictionary:
    words = dictionary.headwords
    if language != project.gloss_tag and not (words := _in_language(words, language)):
        raise NothingToExport(f"None of these senses has a gloss in {language_name(language)} yet.")
    return dictionary._replace(
        title=title_of(project),
        languages=dictionary.languages._replace(translation_tag=language, others={}),
        headwords=words,
        edition=edition_of(project, language),
    )


def _in_language(words: Sequence[Headword], language: str) -> list[Headword]:
    """A sense with no gloss in this further language is left out, since it would bring in another."""
    return [
        word._replace(senses=senses)
        for word in words
        if (senses := [own for sense in word.senses if (own := sense.in_language(language)).gloss])
    ]


def languages_of(project: Project) -> Languages:
    return Languages(
        project.language_tag,
        project.language,
        project.gloss_tag,
        others={tag: tag for tag in project.other_tags},
    )


def _filtered(filters: Mapping[str, Any]) -> bool:
    return {name: value for name, value in filters.items() if name != "order"} != USUAL_FILTERS


def _filters(format: Export, chosen: Mapping[str, Any]) -> dict[str, Any]:
    return {**format.filters, **{key: value for key, value in chosen.items() if value}}
