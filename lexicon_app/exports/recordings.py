"""The recordings that an export had to rename, sent with it so that its links still lead somewhere."""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import numpy as np

from lexicon_app.formats import audio
from lexicon_app.formats.writers.content import Written
from lexicon_app.models import Project, Recording, Utterance
from lexicon_app.models.corpora import visible_in
from lexicon_app.texts.recordings import recordings_of
from lexicon_app.texts.voices import Pseudonyms

Span = tuple[int, int]  # in milliseconds
_HIGHEST_RATE = 192_000


def with_renamed_recordings(project: Project, archive: bytes) -> Written:
    if not (renamed := _renamed(project)):
        return archive
    file = TemporaryFile()  # noqa: SIM115 - its reader closes it
    file.write(archive)
    withdrawn = _withdrawn_spans(project)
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


def _withdrawn_spans(project: Project) -> dict[str | None, list[Span]]:
    """By stored file. A sentence with no times may be anywhere in its recording."""
    hidden = list(Utterance.objects.filter(corpus__project=project).exclude(visible_in(project)))
    found = recordings_of(project, hidden)
    spans: dict[str | None, list[Span]] = {}
    for item in hidden:
        if recording := found.get(item.pk):
            spans.setdefault(recording.file.name, []).append(
                (item.start_ms or 0, item.end_ms or recording.duration_ms)
            )
    return spans


def _copy_sound(recording: Recording, copy: Path, silent: list[Span]) -> None:
    """The samples alone, since a recorder's tags can hold the name too."""
    name, whole = recording.name, (0, recording.duration_ms)
    with recording.file.open("rb") as file:
        with audio.decoded(name, file, whole, _HIGHEST_RATE) as sound:
            loudest = audio.peak(sound.blocks)
        with audio.decoded(name, file, whole, _HIGHEST_RATE) as sound:
            audio.write_wav(str(copy), sound.rate, _silenced(sound, silent), loudest)


def _silenced(sound: audio.Sound, silent: list[Span]) -> Iterator[audio.Samples]:
    edges, start = np.array(silent, np.int64).reshape(-1, 2) * sound.rate // 1000, 0
    for block in sound.blocks:
        for first, last in edges[(edges[:, 0] < start + len(block)) & (edges[:, 1] > start)] - start:
            block[max(first, 0) : last] = 0
        start += len(block)
        yield block
