"""What a project's archive leaves out."""

from typing import Any

from annotation.consent.erasing import erase_judge, erase_text, erase_voice
from annotation.consent.typed_names import rewrite_notes
from annotation.models import Speaker
from annotation.speakers.public_names import without_names
from lexicon_app.models import Project
from lexicon_app.texts.voices import voice_names


def erase_all_withdrawn(project: Project, **_: Any) -> list[str]:
    """In a scratch copy of the project. Returns the judges' names, but for those whose voices stay."""
    judges, voices = list(project.speakers.filter(Speaker.WITHDRAWN)), voice_names(project)
    names = [name for speaker in judges for name in speaker.names if name not in voices]
    rewrite_notes(project, without_names(project, only_withdrawn=True))
    for name in list(project.withdrawn_voices.values_list("name", flat=True)):
        erase_voice(project, name)
    for corpus in list(project.corpora.filter(withdrawn=True)):
        erase_text(project, corpus)
    for speaker in judges:
        erase_judge(project, speaker)
    return names
