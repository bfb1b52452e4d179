"""Names in what other people typed. An export can hide only a name that is still known."""

from collections.abc import Callable
from typing import Any

from annotation.models import Judgment, Speaker
from lexicon_app.models import Project, Utterance
from lexicon_app.texts.voices import NameHider, voice_names


def rewrite_notes(project: Project, hide: Callable[[str], str]) -> None:
    typed: list[tuple[Any, str]] = [
        (project.sessions.all(), "name"),
        (project.speakers.all(), "consent_note"),
        (project.changes.all(), "note"),
        (Judgment.objects.filter(entry__project=project), "note"),
    ]
    for rows, field in typed:
        longest = rows.model._meta.get_field(field).max_length
        for id, text in rows.exclude(**{field: ""}).values_list("id", field):
            if (hidden := hide(text)) != text:
                rows.filter(pk=id).update(**{field: hidden[:longest]})


def forget_judge(speaker: Speaker) -> None:
    """A file that is named after them cannot be renamed, so for that their name is kept, as a voice's is."""
    project, names = speaker.project, _others(speaker.project) | {speaker.name: f"Judge {speaker.number}"}
    rewrite_notes(project, NameHider(names, inside_words=False))
    if speaker.name not in voice_names(project):
        heard = Utterance.objects.filter(corpus__project=project).order_by().values_list("recording")
        labels, hide = [*project.corpora.values_list("name"), *heard.distinct()], NameHider(names)
        if any(hide(label) != label for (label,) in labels):
            project.withdrawn_voices.get_or_create(name=speaker.name)


def forget_voices_of(project: Project, text: str) -> None:
    """Those that no other text has."""
    voices = Utterance.objects.filter(corpus__project=project).order_by().values_list("speaker", flat=True)
    going = {*voices.filter(corpus__name=text).distinct()} - {*voices.exclude(corpus__name=text).distinct()}
    going -= {*project.speakers.values_list("name", flat=True)}
    names = _others(project) | {name: shown for name, shown in voice_names(project).items() if name in going}
    rewrite_notes(project, NameHider(names, inside_words=False))


def _others(project: Project) -> dict[str, str]:
    """Who keep their full names, even a relative."""
    return {name: name for name in [*voice_names(project), *project.speakers.values_list("name", flat=True)]}
