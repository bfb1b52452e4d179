"""A sense's gloss and definition in the project's further languages."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import QuerySet

from lexicon_app.formats.source import clean
from lexicon_app.lexicon.listed import listed_values
from lexicon_app.models import Entry, KnownWord, Project, Sense

PARTS = ("gloss", "definition")
Others = dict[str, dict[str, str]]  # by language, and then by part


def other_meanings(project: Project, senses: Mapping[Sense, Sequence[Entry]]) -> dict[Sense, Others]:
    """What people typed, or else what a word list has for one of these entries. Each has both parts."""
    forms = {entry.form for entries in senses.values() for entry in entries}
    listed = listed_values(listed_with_others(project), forms, "other_meanings")
    return {
        sense: merged(
            project,
            *(listed.get((each.form, each.gloss)) for each in reversed(entries)),
            sense.other_meanings,
        )
        for sense, entries in senses.items()
    }


def merged(project: Project, *layers: Others | None) -> Others:
    """Each layer overrules those before it."""
    found: Others = {}
    for layer in filter(None, layers):
        for tag in project.other_tags:
            found.setdefault(tag, dict.fromkeys(PARTS, "")).update(layer.get(tag, {}))
    return {tag: meaning for tag, meaning in found.items() if any(meaning.values())}


def listed_with_others(project: Project) -> QuerySet[KnownWord]:
    return project.known_words.filter(other_meanings__isnull=False)


def overlaid(before: Others, changes: Mapping[str, Any]) -> Others:
    """An emptied part stays, as empty, so that a word list's does not come back."""
    return before | {
        tag: before.get(tag, {}) | {part: clean(text) for part, text in meaning.items()}
        for tag, meaning in changes.items()
        if meaning
    }


def flattened(others: Mapping[str, Any]) -> dict[tuple[str, str], str]:
    return {
        (tag, part): meaning[part] for tag, meaning in others.items() for part in PARTS if part in meaning
    }
