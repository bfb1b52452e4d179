"""Which of the files that wait in the preview hold what is to be erased."""

from django.db.models import QuerySet

from lexicon_app.formats.documents import FormatError, Mapping, Record
from lexicon_app.models import Project, Upload, Utterance
from lexicon_app.storage import files
from lexicon_app.texts.imports import read_file
from lexicon_app.texts.uploads import PLAIN_TEXT

_TELLING = 40  # characters; unrelated texts share a greeting or a "yes"


def waiting_copies(project: Project, utterances: QuerySet[Utterance], *, voice: str = "") -> list[Upload]:
    """The sentences' own files, those that repeat enough of them, and those in which `voice` speaks."""
    uploads = list(project.uploads.all())
    if not uploads:
        return []
    corpora = project.corpora.filter(pk__in=utterances.values("corpus"))
    stored = {name for names in corpora.values_list("file", "translations_file") for name in names}
    erased = set()
    for transcription, uploaded in utterances.values_list("transcription", "uploaded_as"):
        erased |= {transcription, uploaded[0] if uploaded else transcription}

    def holds(records: list[Record]) -> bool:
        own = {record.transcription for record in records}
        shared, *sides = (sum(map(len, sentences)) for sentences in (own & erased, own, erased))
        copied = shared > 0 and shared >= min(_TELLING, min(sides) / 2)
        return copied or (bool(voice) and any(record.speaker == voice for record in records))

    return [upload for upload in uploads if upload.file.name in stored or holds(_records(upload))]


def _records(upload: Upload) -> list[Record]:
    tiers = Mapping(**upload.shown) if upload.format != PLAIN_TEXT else Mapping()
    try:
        return list(read_file(upload.project, upload.name, files.load(upload.file.name), tiers).records)
    except FormatError:
        return []  # Erasing must not depend on an unrelated file.
