"""Which of the files that wait in the preview hold what is to be erased."""

from django.db.models import QuerySet

from annotation.consent.file_voices import VoiceFinder
from lexicon_app.formats.documents import FormatError, Mapping, Record
from lexicon_app.models import Corpus, Project, Upload, Utterance
from lexicon_app.storage import files
from lexicon_app.texts.imports import read_file
from lexicon_app.texts.uploads import PLAIN_TEXT, discard_uploads

_TELLING = 40  # characters; unrelated texts share a greeting or a "yes"


def discard_copies(corpus: Corpus, **_: object) -> None:
    """Once a withdrawn text is gone, nothing would keep their previews from showing it."""
    discard_uploads(waiting_copies(corpus.project, corpus.utterances.all(), text=corpus.name))


def waiting_copies(
    project: Project, utterances: QuerySet[Utterance], *, text: str = "", voice: VoiceFinder | None = None
) -> list[Upload]:
    """The sentences' own files, any that repeat enough of them, versions of `text`, and any with `voice`."""
    uploads = list(project.uploads.all())
    if not uploads:
        return []
    corpora = project.corpora.filter(pk__in=utterances.values("corpus"))
    stored = {name for names in corpora.values_list("file", "translations_file") for name in names}
    erased = set()
    for transcription, uploaded in utterances.values_list("transcription", "uploaded_as"):
        erased |= {transcription, uploaded[0] if uploaded else transcription}

    def holds(upload: Upload) -> bool:
        own = {record.transcription for record in _records(upload)}
        shared, *sides = (sum(map(len, sentences)) for sentences in (own & erased, own, erased))
        copied = shared > 0 and shared >= min(_TELLING, min(sides) / 2)
        return copied or bool(voice and voice.presence(upload.name, upload.file.name or "", _tiers(upload)))

    return [
        upload for upload in uploads if upload.file.name in stored or upload.name == text or holds(upload)
    ]


def _tiers(upload: Upload) -> Mapping:
    return Mapping(**upload.shown) if upload.format != PLAIN_TEXT else Mapping()


def _records(upload: Upload) -> list[Record]:
    try:
        return list(
            read_file(upload.project, upload.name, files.load(upload.file.name), _tiers(upload)).records
        )
    except (FormatError, FileNotFoundError):
        return []  # Erasing must not depend on an unrelated file.
