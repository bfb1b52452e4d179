"""What a project's archive leaves out."""

from typing import Any

from annotation.consent.erasing import erase_judge, erase_text, erase_voice
from annotation.models import Speaker
from lexicon_app.models import Project


def erase_all_withdrawn(project: Project, **_: Any) -> None:
    """In a scratch copy of the project."""
    for name in list(project.withdrawn_voices.values_list("name", flat=True)):
        erase_voice(project, name)
    for corpus in list(project.corpora.filter(withdrawn=True)):
        erase_text(project, corpus)
    for speaker in list(project.speakers.filter(Speaker.WITHDRAWN)):
        erase_judge(project, speaker)
