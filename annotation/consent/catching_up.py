"""Doing again, in a scratch copy of a backup, what was withdrawn, erased, made anonymous or revoked since."""

from collections.abc import Sequence
from typing import Any

from annotation.consent.erasing import erase_judge, erase_text, erase_voice
from annotation.consent.text_notes import noted_of_text
from annotation.consent.withdrawing import name_voice, withdraw_judge, withdraw_text, withdraw_voice
from annotation.speakers.codes import mark_of_code, set_code
from annotation.speakers.roster import update_speaker
from lexicon_app.models import Project
from lexicon_app.storage.consent_notes import Action, Kind, Note, mark
from lexicon_app.texts.voices import known_voices


def catch_up(project: Project, notes: Sequence[Note], **_: Any) -> int:
    """Returns the number of texts, voices and judges whose consent the notes concern."""
    marks = {note.mark: note.content for note in notes}
    met: set[tuple[Kind, object]] = set()

    def noted(kind: Kind, subject: object, action: Action) -> bool:
        if found := mark(project, kind, subject, action) in marks:
            met.add((kind, subject))
        return found

    for name in sorted({*known_voices(project), *(note.content for note in notes)} - {""}):
        if noted("voice", name, "erased"):
            erase_voice(project, name)
        elif noted("voice", name, "withdrawn"):
            withdraw_voice(project, name, withdrawn=True)
        if noted("voice", name, "unnamed"):
            name_voice(project, name, named=False)
    for corpus in list(project.corpora.defer("skipped")):
        if actions := noted_of_text(corpus, notes):
            met.add(("text", corpus.pk))
        if "erased" in actions:
            erase_text(project, corpus)
        elif "withdrawn" in actions:
            withdraw_text(project, corpus, withdrawn=True)
    for speaker in list(project.speakers.filter(erased=False)):
        if mark_of_code(speaker) in marks:
            set_code(speaker, marks[mark_of_code(speaker)] or None)
        if noted("judge", speaker.uuid, "unnamed"):
            update_speaker(speaker, named=False)
        adopted_too = noted("judge", speaker.uuid, "erased-with-corrections")
        if adopted_too or noted("judge", speaker.uuid, "erased"):
            erase_judge(project, speaker, adopted_too=adopted_too)
        elif noted("judge", speaker.uuid, "withdrawn"):
            withdraw_judge(project, speaker, withdrawn=True)
    return len(met)
