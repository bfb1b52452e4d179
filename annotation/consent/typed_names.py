"""Names in what other people typed. An export can hide only a name that is still known."""

import re
from collections.abc import Callable
from typing import Any

from annotation.models import Judgment, Speaker
from lexicon_app.models import Project, Utterance
from lexicon_app.texts.voices import NameHider, forget_earlier_voices, pseudonym, voice_names


def rewrite_notes(project: Project, hide: Callable[[str], str]) -> None:
    typed: list[tuple[Any, str]] = [
        (project.sessions.all(), "name"),
        (Judgment.objects.filter(entry__project=project), "note"),
        (project.speakers.all(), "consent_note"),
        (project.changes.all(), "note"),
    ]
    for rows, field in typed:
        longest = rows.model._meta.get_field(field).max_length
        for id, text in rows.exclude(**{field: ""}).values_list("id", field):
            if (hidden := hide(text)) != text:
                rows.filter(pk=id).update(**{field: hidden[:longest]})


def forget_judge(speaker: Speaker) -> None:
    """A file that is named after them cannot be renamed, so for that their name is kept, as a voice's is."""
    project, others = speaker.project, _others(speaker.project)
    theirs = dict.fromkeys(speaker.names, f"Judge {speaker.number}")
    rewrite_notes(project, NameHider(others | theirs, inside_words=False, exact=True))
    for name in theirs.keys() - voice_names(project).keys():
        hide = NameHider(others | {name: theirs[name]})
        if any(hide(label) != label for label in _labels(project, name)):
            project.withdrawn_voices.get_or_create(name=name)


def forget_voice(project: Project, name: str) -> None:
    """A judge of that name keeps it, until they are erased too."""
    if not any(name in judge.names for judge in project.speakers.all()):
        names = _others(project) | {name: pseudonym(project, name)}
        rewrite_notes(project, NameHider(names, inside_words=False, exact=True))


def forget_voices_of(project: Project, text: str) -> None:
    going = _only_in(project, text)
    names = _others(project) | {name: shown for name, shown in voice_names(project).items() if name in going}
    rewrite_notes(project, NameHider(names, inside_words=False, exact=True))
    forget_earlier_voices(project, going)


def _only_in(project: Project, text: str) -> set[str]:
    """The voices that no other text has, and that are no judge's."""
    voices = Utterance.objects.filter(corpus__project=project).order_by().values_list("speaker", flat=True)
    going = {*voices.filter(corpus__name=text).distinct()} - {*voices.exclude(corpus__name=text).distinct()}
    return going - {*project.speakers.values_list("name", flat=True)}


def _labels(project: Project, name: str) -> set[str]:
    """What exports call texts, recordings and sentences. Ids that differ only in a number count as one."""
    rows = Utterance.objects.filter(corpus__project=project).order_by().values_list("recording", "source_id")
    labels = {label for row in [*project.corpora.values_list("name"), *rows] for label in row}
    return labels if re.search(r"\d", name) else {re.sub(r"\d+", "0", label) for label in labels}


def _others(project: Project) -> dict[str, str]:
    """Who keep their full names, even a relative."""
    judges = [name for judge in project.speakers.all() for name in judge.names]
    return {name: name for name in [*voice_names(project), *judges]}
