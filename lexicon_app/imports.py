"""Texts into a project. An import is one transaction."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from itertools import count
from typing import Any, NamedTuple

from django.db import transaction

from induction.reading import detect_reading
from lexicon_app import files
from lexicon_app.errors import UserError
from lexicon_app.formats.documents import Document, FormatError, Mapping, Record
from lexicon_app.formats.texts import PROPOSED, read_parallel, read_texts
from lexicon_app.matching import related
from lexicon_app.models import Corpus, Project
from lexicon_app.revisions import Changes, Revision, Stored, stored_utterances
from lexicon_app.word_lists import reread_known_words

ROLES = ("transcription", "translation", "spelling")
_MOST_SKIPS_KEPT = 2000


class Imported(NamedTuple):
    corpus: Corpus
    changes: Changes


def read_file(
    project: Project,
    name: str,
    data: bytes,
    mapping: Mapping = PROPOSED,
    translations: tuple[str, bytes] | None = None,
) -> Document:
    """Where `mapping` leaves it open, the project's last choice is taken if the file has those tiers."""
    if translations:
        return read_parallel(name, data, *translations, mapping)
    document = read_texts(name, data, mapping)
    offered = {choice.name for choice in document.choices if choice.filled}
    remembered = project.mappings.get(document.format, {})
    if any(getattr(mapping, role) is not None for role in ROLES) or not offered >= set(
        remembered.values()
    ) - {""}:
        return document
    # A file without a translation last time says nothing about this one.
    wanted = document.mapping._replace(
        **{role: tier for role, tier in remembered.items() if tier or role == "spelling"}
    )
    if wanted == document.mapping:
        return document
    try:
        return read_texts(name, data, wanted._replace(encoding=mapping.encoding))
    except FormatError:
        return document


def import_file(
    project: Project,
    *,
    name: str,
    data: bytes,
    mapping: Mapping = PROPOSED,
    translations: tuple[str, bytes] | None = None,
    spacing: str | None = None,
) -> Imported:
    document = read_file(project, name, data, mapping, translations)
    details = {
        "file": files.store(data),
        "translations_file": files.store(translations[1]) if translations else "",
        "format": document.format,
        "mapping": document.mapping._asdict(),
        "skipped": document.skipped[:_MOST_SKIPS_KEPT],
    }
    with transaction.atomic():
        imported = import_records(project, name=name, records=document.records, spacing=spacing, **details)
        if mapping.transcription:
            project.mappings[document.format] = {
                role: getattr(document.mapping, role) or "" for role in ROLES
            }
            project.save(update_fields=["mappings"])
    return imported


def import_records(
    project: Project, *, name: str, records: Sequence[Record], spacing: str | None = None, **details: Any
) -> Imported:
    _check_ids(records)
    with transaction.atomic():
        project.lock()
        corpus, stored = destination(project, name, records, details.get("file"))
        revision = Revision(stored, records)
        replaced = [corpus.file.name, corpus.translations_file.name]
        corpus.chosen_spacing = spacing or corpus.chosen_spacing
        reading = detect_reading([record.transcription for record in records], corpus.chosen_spacing)
        if revision or reading.spacing != corpus.spacing:
            project.mark_changed()
        for field, value in (details | {"detected_reading": asdict(reading)}).items():
            setattr(corpus, field, value)
        corpus.save()
        revision.apply(corpus)
        recount(corpus)
        reread_known_words(project)
        transaction.on_commit(lambda: files.release(replaced))
    return Imported(Corpus.objects.get(pk=corpus.pk), revision.changes)


def append_records(corpus: Corpus, records: Sequence[Record]) -> Imported:
    """A record with an id that the corpus has replaces that utterance, so a retry adds nothing."""
    _check_ids(records)
    with transaction.atomic():
        corpus.project.lock()
        corpus.refresh_from_db()
        stored = stored_utterances(corpus, [record.source_id for record in records if record.source_id])
        if revision := Revision(stored, records, appending=True):
            revision.apply(corpus)
            reread(corpus)
            recount(corpus)
    return Imported(corpus, revision.changes)


def destination(
    project: Project, name: str, records: Sequence[Record], file: str | None
) -> tuple[Corpus, list[Stored]]:
    """The corpus that these records are a version of, or else a new one with a name of its own."""
    if file and (same := project.corpora.filter(file=file).first()):
        return same, stored_utterances(same)
    for number in count(1):
        candidate = name[:240] if number == 1 else f"{name[:240]} ({number})"
        corpus = project.corpora.filter(name=candidate).first() or Corpus(
            project=project, name=candidate, format="JSON"
        )
        stored = stored_utterances(corpus)
        if not stored or related([row.uploaded for row in stored], records):
            break
    return corpus, stored


def reread(corpus: Corpus) -> None:
    """Judge the corpus's spaces and marks afresh. With the project locked."""
    texts = list(corpus.utterances.values_list("transcription", flat=True))
    corpus.detected_reading = asdict(detect_reading(texts, corpus.chosen_spacing))
    corpus.save()
    corpus.project.mark_changed()


def recount(corpus: Corpus) -> None:
    corpus.size = corpus.utterances.count()
    corpus.translated = corpus.utterances.exclude(translation="").count()
    corpus.save(update_fields=["size", "translated"])


def _check_ids(records: Sequence[Record]) -> None:
    for source_id, times in Counter(record.source_id for record in records if record.source_id).most_common(
        1
    ):
        if times > 1:
            raise UserError(
                f"The id “{source_id}” is given to {times} utterances. Give each its own, or none."
            )
