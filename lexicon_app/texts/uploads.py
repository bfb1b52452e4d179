"""Files on their way through the preview."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import transaction

from induction.reading import Reading, detect_reading
from induction.spacing import SPACINGS
from induction.transcription import Transcriber
from lexicon_app.formats.documents import Document, Mapping, Record
from lexicon_app.formats.texts import PROPOSED
from lexicon_app.models import Corpus, Project, Upload
from lexicon_app.storage import files
from lexicon_app.texts.imports import Imported, destination, import_file, read_file
from lexicon_app.texts.revisions import Changes, Revision

PLAIN_TEXT = "Plain text"
_SHOWN = 6


class Row(NamedTuple):
    record: Record
    phonemes: list[tuple[str, bool]]  # each with whether it is known to begin a word


class Preview(NamedTuple):
    document: Document
    translated: int
    reading: Reading
    rows: list[Row]
    corpus: Corpus  # unsaved unless the file is a version of one
    changes: Changes

    @property
    def spacing_label(self) -> str:
        return SPACINGS[self.reading.spacing]


def hold_upload(project: Project, name: str, data: bytes) -> Upload:
    """A file that cannot be read is not stored."""
    format = read_file(project, name, data).format
    return project.uploads.get_or_create(name=name, file=files.store(data), defaults={"format": format})[0]


def preview(
    project: Project,
    *,
    name: str,
    data: bytes,
    mapping: Mapping = PROPOSED,
    translations: tuple[str, bytes] | None = None,
    spacing: str | None = None,
    replace: bool | None = None,
) -> Preview:
    document = read_file(project, name, data, mapping, translations)
    records = document.records
    corpus, stored = destination(project, name, records, files.content_name(data), replace)
    chosen = corpus.chosen_reading | ({"spacing": spacing} if spacing else {})
    reading = detect_reading([record.transcription for record in records], **chosen)
    transcriber = Transcriber(reading, project.inventory)
    rows = []
    for record in records[:_SHOWN]:
        phonemes, _, cuts, _ = transcriber.sentence(record.transcription)
        rows.append(Row(record, [(phoneme, place in cuts) for place, phoneme in enumerate(phonemes[:200])]))
    translated = sum(bool(record.translation) for record in records)
    return Preview(document, translated, reading, rows, corpus, Revision(stored, records).changes)


def held(upload: Upload, partner: Upload | None = None) -> dict[str, Any]:
    """The arguments that `preview` and `import_file` take. `partner` has a translation for each line."""
    translations = (partner.name, files.load(partner.file.name)) if partner else None
    return {"name": upload.name, "data": files.load(upload.file.name), "translations": translations}


def accept_upload(upload: Upload, partner: Upload | None = None, **choices: Any) -> Imported:
    imported = import_file(upload.project, **held(upload, partner), **choices)
    discard_uploads([upload, partner] if partner else [upload])
    return imported


def discard_uploads(uploads: Sequence[Upload]) -> None:
    Upload.objects.filter(pk__in=[upload.pk for upload in uploads]).delete()
    transaction.on_commit(lambda: files.release(upload.file.name for upload in uploads))
