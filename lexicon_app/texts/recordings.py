"""Recordings, matched to utterances by name, and the clips cut from them."""

import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import IO, Any

import soundfile
from django.core.files import File
from django.db import transaction
from django.db.models import Count, F, Max, Sum

from lexicon_app.formats.documents import FormatError
from lexicon_app.models import Project, Recording, Utterance
from lexicon_app.storage import files
from lexicon_app.storage.cache import cached

EXTENSIONS = (".wav", ".flac", ".mp3")
LONGEST_CLIP_MS = 120_000
_SUFFIXES = re.compile(
    r"(\.(wav|flac|mp3|mp4|m4a|mov|mpg|wma|ogg|aiff?|annotations|eaf|textgrid|xml|flextext|txt|[ct]sv|xlsx))+$"
)


def recording_key(name: str) -> str:
    """ELAN may name a WAV of which the linguist uploads the MP3."""
    return _SUFFIXES.sub("", unicodedata.normalize("NFC", name.lower()))[:255]


def audio_duration(name: str, file: IO[bytes] | File) -> int:
    """In milliseconds. Only the header is read."""
    file.seek(0)
    try:
        info = soundfile.info(file)
    except soundfile.SoundFileError:
        raise FormatError(name, "this is not a WAV, FLAC or MP3 recording, or it is damaged") from None
    if info.format not in ("WAV", "WAVEX", "RF64", "FLAC", "MP3") or info.frames <= 0:
        raise FormatError(name, "this is not a WAV, FLAC or MP3 recording with sound in it")
    return round(1000 * info.duration)


def add_recordings(project: Project, uploads: Sequence[File]) -> list[Recording]:
    """All or none. One with the name of an earlier one replaces it."""
    checked = [(upload, str(upload.name), audio_duration(str(upload.name), upload)) for upload in uploads]
    details = [
        {"name": name, "file": files.store(upload), "duration_ms": duration}
        for upload, name, duration in checked
    ]
    replaced = list(project.recordings.values_list("file", flat=True))
    with transaction.atomic():
        added = [
            project.recordings.update_or_create(key=recording_key(str(item["name"])), defaults=item)[0]
            for item in details
        ]
    files.release(replaced)
    return added


def remove_recordings(recordings: Iterable[Recording]) -> None:
    names = []
    for recording in recordings:
        names.append(recording.file.name)
        recording.delete()
    transaction.on_commit(lambda: files.release(names))


def erase_recordings(project: Project, utterances: Iterable[Utterance]) -> None:
    """Whole recordings go, even where other voices are on them too."""
    remove_recordings(set(recordings_of(project, list(utterances)).values()))


def recordings_of(project: Project, utterances: Sequence[Utterance]) -> dict[int, Recording]:
    """By utterance id: the recording that its file names, or one named after the file or the utterance."""
    if not utterances or not project.recordings.exists():
        return {}
    corpora = dict(project.corpora.values_list("id", "name"))
    keys = {utterance.pk: _keys(utterance, corpora[utterance.corpus_id]) for utterance in utterances}
    wanted = {key for candidates in keys.values() for key in candidates}
    recordings = project.recordings.filter(key__in=wanted) if len(wanted) < 5000 else project.recordings.all()
    by_key = {recording.key: recording for recording in recordings}
    found = {id: by_key[key] for id, names in keys.items() for key in reversed(names) if key in by_key}
    bare = [item for item in utterances if item.pk in found and found[item.pk].key == _own_key(item)]
    shared = _shared_ids(project) if bare and len(corpora) > 1 else set()
    for utterance in bare:
        if utterance.source_id in shared:
            del found[utterance.pk]
    return found


def _own_key(utterance: Utterance) -> str:
    """The name that an utterance's id gives its recording, unless its file gives another."""
    return "" if utterance.recording else recording_key(utterance.source_id)


def _shared_ids(project: Project) -> set[str]:
    """Ids that several texts use, so that a recording named only by one could belong to any of them."""
    ids = Utterance.objects.filter(corpus__project=project).order_by().values_list("source_id", flat=True)
    return cached(project, "shared-ids", lambda: set(ids.alias(texts=Count("id")).filter(texts__gt=1)))


def playable(project: Project, utterances: Iterable[Utterance]) -> set[int]:
    listed = list(utterances)
    found = recordings_of(project, listed)
    return {item.pk for item in listed if item.pk in found and _span(item, found[item.pk])}


def utterance_counts(project: Project) -> Counter[int]:
    """How many utterances each recording has been matched to, by its id."""
    # A new recording has a higher id, and one that replaces another matters only by its length.
    state = project.recordings.aggregate(Count("id"), Max("id"), lengths=Sum(F("id") * F("duration_ms")))
    name = "-".join(map(str, ["matched", *state.values()]))
    return cached(project, name, lambda: _count_matches(project))


def _count_matches(project: Project) -> Counter[int]:
    fields = ("corpus", "position", "source_id", "recording", "start_ms", "end_ms")
    utterances = list(Utterance.objects.visible(project).only(*fields))
    found = recordings_of(project, utterances)
    return Counter(
        found[item.pk].pk for item in utterances if item.pk in found and _span(item, found[item.pk])
    )


def clip(project: Project, utterance: Utterance) -> bytes:
    """Mono 16-bit WAV, which every phone plays. Empty if the utterance has no audio."""
    recording = recordings_of(project, [utterance]).get(utterance.pk)
    if not recording or not (span := _span(utterance, recording)):
        return b""
    with recording.file.open("rb") as file, soundfile.SoundFile(file) as sound:
        first, last = (time * sound.samplerate // 1000 for time in span)
        try:
            sound.seek(first)
            samples = sound.read(last - first, dtype="float32", always_2d=True).mean(axis=1)
        except soundfile.SoundFileError:
            raise FormatError(
                recording.name, "the recording is damaged here", f"{span[0] // 1000} s"
            ) from None
        rate = sound.samplerate
    return _wav(samples, rate)


def _keys(utterance: Utterance, corpus_name: str) -> list[str]:
    text = recording_key(corpus_name)
    own = [f"{text}_{utterance.label}", f"{text}-{utterance.label}", utterance.source_id]
    return [
        recording_key(name) for name in [utterance.recording, *([text] if _timed(utterance) else own)] if name
    ]


def _timed(utterance: Utterance) -> bool:
    return utterance.start_ms is not None and utterance.end_ms is not None


def _span(utterance: Utterance, recording: Recording) -> tuple[int, int] | None:
    if not _timed(utterance):
        # A long recording is a whole session, in which an untimed utterance cannot be found.
        return (0, recording.duration_ms) if recording.duration_ms <= LONGEST_CLIP_MS else None
    start = max(utterance.start_ms or 0, 0)
    end = min(utterance.end_ms or 0, recording.duration_ms, start + LONGEST_CLIP_MS)
    return (start, end) if start < end else None


def _wav(samples: Any, rate: int) -> bytes:
    # Studio rates only make the clip slower to send. Averaging is filter enough for speech.
    factor = max(rate // 22050, 1)
    samples = samples[: len(samples) // factor * factor].reshape(-1, factor).mean(axis=1)
    buffer = io.BytesIO()
    soundfile.write(buffer, samples, rate // factor, format="WAV", subtype="PCM_16")
    return buffer.getvalue()
