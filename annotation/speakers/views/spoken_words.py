"""The pages' buttons for a word said aloud."""

import uuid

from django.core.files import File
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from annotation.models import SpokenWord
from annotation.speakers import spoken_words
from lexicon_app.errors import UserError
from lexicon_app.lexicon.selection import entry_or_404, lexeme_of
from lexicon_app.models import Entry, Project
from lexicon_app.projects.access import project_view
from lexicon_app.storage import files
from lexicon_app.web.downloads import audio
from lexicon_app.web.requests import row_with_id


@project_view()
@require_safe
def spoken(request: HttpRequest, project: Project, entry_uuid: uuid.UUID) -> HttpResponse:
    entry = entry_or_404(project, entry_uuid)
    if "word" not in request.GET:
        return audio(request, spoken_words.audio_of(entry))
    word = _recording(entry, request.GET["word"])
    return audio(request, files.load(word.file.name) if word else b"")


@project_view()
@require_POST
def record(request: HttpRequest, project: Project, entry_uuid: uuid.UUID) -> HttpResponse:
    entry = entry_or_404(project, entry_uuid)
    upload = uploaded_word(request)
    speaker = row_with_id(project.speakers.filter(withdrawn=False), request.POST.get("speaker", ""))
    spoken_words.save_word(entry, speaker=speaker, upload=upload)
    return _back(entry)


@project_view()
@require_POST
def remove_recording(request: HttpRequest, project: Project, entry_uuid: uuid.UUID) -> HttpResponse:
    entry = entry_or_404(project, entry_uuid)
    if word := _recording(entry, request.POST.get("word", "")):
        spoken_words.remove_word(word)
    return _back(entry)


def uploaded_word(request: HttpRequest) -> File:
    if not (upload := request.FILES.get("audio")):
        raise UserError("Record the word or choose a file first.")
    return upload


def _recording(entry: Entry, id: str) -> SpokenWord | None:
    """By its id, so that an old tab does not delete one that it never played."""
    return next((word for word in spoken_words.recordings_of(entry) if str(word.pk) == id), None)


def _back(entry: Entry) -> HttpResponse:
    lexeme = lexeme_of(entry)
    return redirect("lexeme" if lexeme else "entry", entry.project_id, (lexeme or entry).uuid)
