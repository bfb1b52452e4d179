"""What a speaker says aloud under "Say more"."""

from django.core.files import File
from django.db import transaction

from annotation.judging.inbox import put_back
from annotation.models import Judgment, SpokenNote
from annotation.speakers.spoken_words import store_speech
from lexicon_app.storage import files


def save_note(judgment: Judgment, upload: File) -> None:
    """Only the first counts, since a phone sends it until it hears that it came."""
    stored = store_speech(upload, seconds=600, megabytes=50, rate=24_000)
    kept = False
    try:
        with transaction.atomic():
            judgment.speaker.project.lock()
            judgment.refresh_from_db()  # its speaker may have been erased meanwhile
            _, new = SpokenNote.objects.get_or_create(judgment=judgment, defaults={"file": stored})
            if new:
                put_back(judgment)  # the linguist may have dealt with its written part already
        kept = new
    finally:
        if not kept:
            files.release([stored])
