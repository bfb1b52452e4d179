"""The words that were said aloud, for the exports that carry them."""

import unicodedata
from functools import partial
from typing import Any

import regex

from lexicon_app.formats.writers.content import Dictionary, Headword
from lexicon_app.models import Project
from lexicon_app.signals import spoken_words_wanted
from lexicon_app.storage import files


def recorded_words(project: Project) -> dict[str, str]:
    """Their stored files, by form."""
    answers: list[tuple[Any, Any]] = spoken_words_wanted.send(Project, project=project)
    return {form: file for _, answer in answers for form, file in answer.items()}


def with_sounds(dictionary: Dictionary, stored: dict[str, str]) -> Dictionary:
    heard = {word.id: file for word in dictionary.headwords if (file := _recording(word, stored))}
    # FLEx keeps all recordings in one folder, so a name comes from the content and never from the word.
    names = {id: f"fieldlex-{file[:16]}.wav" for id, file in heard.items()}
    return dictionary._replace(
        headwords=[word._replace(sound=names.get(word.id, "")) for word in dictionary.headwords],
        sounds={names[id]: partial(files.load, file) for id, file in heard.items()},
    )


def _recording(word: Headword, stored: dict[str, str]) -> str:
    """Its own, or else that of a variant with the same letters. Any other form may be an inflection."""
    said = (form for form in (word.form, *word.other_forms) if form in stored)
    return next((stored[form] for form in said if _unmarked(form) == _unmarked(word.form)), "")


def _unmarked(form: str) -> str:
    return regex.sub(r"[\u0300-\u036f\u1dc0-\u1dffˈˌꜛꜜ˥-˩]", "", unicodedata.normalize("NFD", form))
