"""The recordings that an export had to rename, sent with it so that its links still lead somewhere."""

import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from lexicon_app.formats import audio
from lexicon_app.formats.writers.content import Written
from lexicon_app.models import Project, Recording, Utterance
from lexicon_app.texts.recordings import recordings_of, withdrawn_spans
from lexicon_app.texts.voices import Pseudonyms

_HIGHEST_RATE = 192_000


def with_renamed_recordings(project: Project, archive: bytes) -> Written:
    if not (renamed := _renamed(project)):
        return archive
    file = TemporaryFile()  # noqa: SIM115 - its reader closes it
    file.write(archive)
    withdrawn = withdrawn_spans(project)
    with zipfile.ZipFile(file, "a") as packed, TemporaryDirectory() as folder:
        copy = Path(folder, "copy.wav")
        for name, recording in renamed.items():
            _copy_sound(recording, copy, withdrawn.get(recording.file.name, []))
            packed.write(copy, name)
    file.seek(0)
    return file


def _renamed(project: Project) -> dict[str, Recording]:
    public = Pseudonyms(project)
    linked = Utterance.objects.visible(project).exclude(recording="")
    renamed = [utterance for utterance in linked if public.recording(utterance) != utterance.recording]
    found = recordings_of(project, renamed)
    return {public.recording(item): found[item.pk] for item in renamed if item.pk in found}


def _copy_sound(recording: Recording, copy: Path, silent: list[audio.Span]) -> None:
    """The samples alone, since a recorder's tags can hold the name too."""
    name, whole = recording.name, (0, recording.duration_ms)
    with recording.file.open("rb") as file:
        with audio.decoded(name, file, whole, _HIGHEST_RATE) as sound:
            loudest = audio.peak(sound.blocks)
        with audio.decoded(name, file, whole, _HIGHEST_RATE, silent) as sound:
            audio.write_wav(str(copy), sound.rate, sound.blocks, loudest)
