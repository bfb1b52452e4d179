"""Recordings of an entry's form on its own."""

from django.core.files import File

from annotation.models import Speaker, SpokenWord
from lexicon_app.errors import UserError
from lexicon_app.formats import audio
from lexicon_app.models import Entry
from lexicon_app.storage import files

LONGEST_SECONDS = 30
LARGEST_BYTES = 20 * 2**20
_HIGHEST_RATE = 48_000


def save_word(entry: Entry, *, speaker: Speaker, upload: File) -> None:
    """It replaces the entry's earlier recording."""
    name = str(upload.name)
    if upload.size > LARGEST_BYTES or (length := audio.duration_ms(name, upload)) > 1000 * LONGEST_SECONDS:
        raise UserError(f"{name} is too long for one word. The limit is {LONGEST_SECONDS} seconds and 20 MB.")
    stored = files.store(audio.mono_wav(name, upload, (0, length), _HIGHEST_RATE))
    earlier = _stored(entry)
    SpokenWord.objects.update_or_create(entry=entry, defaults={"speaker": speaker, "file": stored})
    files.release(earlier)


def remove_word(entry: Entry) -> None:
    earlier = _stored(entry)
    SpokenWord.objects.filter(entry=entry).delete()
    files.release(earlier)


def pass_on_word(entry: Entry, successor: Entry, **_: object) -> None:
    """A correction that leaves the form as it was keeps its recording."""
    if successor.form == entry.form and not SpokenWord.objects.filter(entry=successor).exists():
        SpokenWord.objects.filter(entry=entry).update(entry=successor)


def spoken_word(entry: Entry) -> SpokenWord | None:
    return SpokenWord.objects.filter(entry=entry, speaker__withdrawn=False).select_related("speaker").first()


def audio_of(entry: Entry) -> bytes:
    """Empty if there is none."""
    word = spoken_word(entry)
    return files.load(word.file.name) if word else b""


def _stored(entry: Entry) -> list[str]:
    return list(SpokenWord.objects.filter(entry=entry).values_list("file", flat=True))
