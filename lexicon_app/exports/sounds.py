"""The words that were said aloud, for the exports that carry them."""

from functools import partial
from typing import Any

from lexicon_app.formats.writers.content import Dictionary
from lexicon_app.models import Project
from lexicon_app.signals import spoken_words_wanted
from lexicon_app.storage import files


def recorded_words(project: Project) -> dict[str, str]:
    """Their stored files, by form."""
    answers: list[tuple[Any, Any]] = spoken_words_wanted.send(Project, project=project)
    return {form: file for _, answer in answers for form, file in answer.items()}


def with_sounds(dictionary: Dictionary, stored: dict[str, str]) -> Dictionary:
    heard = {word.form: stored[word.form] for word in dictionary.headwords if word.form in stored}
    # FLEx keeps all recordings in one folder, so a name comes from the content and never from the word.
    names = {form: f"fieldlex-{file[:16]}.wav" for form, file in heard.items()}
    return dictionary._replace(
        headwords=[word._replace(sound=names.get(word.form, "")) for word in dictionary.headwords],
        sounds={names[form]: partial(files.load, file) for form, file in heard.items()},
    )
