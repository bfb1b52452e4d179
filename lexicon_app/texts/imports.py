"""Texts into a project. An import is one transaction."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from django.db import transaction

from induction.reading import detect_reading
from lexicon_app.errors import UserError
from lexicon_app.formats.documents import Document, FormatError, Mapping, Record
from lexicon_app.formats.texts import PROPOSED, read_parallel, read_texts
from lexicon_app.models import Corpus, Project
from lexicon_app.storage import files
from lexicon_app.texts.matching import numbered_names, related
from lexicon_app.texts.revisions import Changes, Revision, Stored, stored_utterances
from lexicon_app.texts.word_lists import reread_known_words

ROLES = ("transcription", "translation", "spelling")
_MOST_SKIPS_KEPT = 2000
_SETTLED = 500  # utterances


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
    """What `mapping` leaves open is read as this file, or else the last of its format, was read before."""
    if translations:
        return read_parallel(name, data, *translations, mapping)
    document = read_texts(name, data, mapping)
    earlier = project.corpora.defer("skipped").filter(format=document.format)
    same = earlier.filter(file=files.content_name(data)).first()
    own = same or earlier.filter(name=name).first()
    habit = own.mapping if own else project.mappings.get(document.format, {})
    wanted = document.mapping._replace(encoding=mapping.encoding)
    # Unicode is recognised for certain, but one code page looks much like another.
    if not mapping.encoding and (
        same or all(map(_is_code_page, (document.mapping.encoding, habit.get("encoding"))))
    ):
        wanted = wanted._replace(encoding=habit.get("encoding") or None)
    if all(getattr(mapping, role) is None for role in ROLES):
        # That another file had no translation says nothing about this one.
        tiers = {
            role: habit[role]
            for role in ROLES
            if role in habit and (habit[role] or same or role == "spelling")
        }
        if same or set(tiers.values()) <= {
            "",
            *(choice.name for choice in document.choices if choice.filled),
        }:
            wanted = wanted._replace(**tiers)
    if wanted._replace(encoding=wanted.encoding or document.mapping.encoding) == document.mapping:
        return document
    try:
        return read_texts(name, data, wanted)
    except FormatError:
        return document


def _is_code_page(encoding: str | None) -> bool:
    return bool(encoding) and not str(encoding).startswith("utf")


def import_file(
    project: Project,
    *,
    name: str,
    data: bytes,
    mapping: Mapping = PROPOSED,
    translations: tuple[str, bytes] | None = None,
    spacing: str | None = None,
    replace: bool | None = None,
) -> Imported:
    document = read_file(project, name, data, mapping, translations)
    details: dict[str, Any] = {
        "file": files.store(data),
        "translations_file": files.store(translations[1]) if translations else "",
        "format": document.format,
        "mapping": document.mapping._asdict(),
        "skipped": document.skipped[:_MOST_SKIPS_KEPT],
    }
    with transaction.atomic():
        imported = import_records(
            project, name=name, records=document.records, spacing=spacing, replace=replace, **details
        )
        if mapping.transcription or mapping.encoding:
            project.mappings[document.format] = {
                key: value or "" for key, value in details["mapping"].items()
            }
            project.save(update_fields=["mappings"])
    return imported


def import_records(
    project: Project,
    *,
    name: str,
    records: Sequence[Record],
    spacing: str | None = None,
    replace: bool | None = None,
    **details: Any,
) -> Imported:
    _check_ids(records)
    with transaction.atomic():
        project.lock()
        corpus, stored = destination(project, name, records, details.get("file"), replace)
        revision = Revision(stored, records)
        replaced = [corpus.file.name, corpus.translations_file.name]
        corpus.chosen_reading |= {"spacing": spacing} if spacing else {}
        reading = detect_reading([record.transcription for record in records], **corpus.chosen_reading)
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
            added = revision.changes.added
            if _may_read_otherwise(corpus, records, added):
                reread(corpus)
            else:
                corpus.project.mark_changed()
            corpus.size += added
            corpus.translated += revision.newly_translated()
            corpus.save()
    return Imported(corpus, revision.changes)


def _may_read_otherwise(corpus: Corpus, records: Sequence[Record], added: int) -> bool:
    """A few more utterances change how a large corpus is read only by a new symbol, or as it doubles."""
    size, reading = corpus.size, corpus.reading
    if size < max(_SETTLED, 10 * len(records)) or size.bit_length() != (size + added).bit_length():
        return True
    texts = [record.transcription for record in records]
    alone = detect_reading(texts, reading.spacing, reading.letters, reading.keep_case)
    return not set(alone.symbols) <= set(reading.symbols)


def destination(
    project: Project, name: str, records: Sequence[Record], file: str | None, replace: bool | None
) -> tuple[Corpus, list[Stored]]:
    """The corpus that these records are a version of, or else a new one with a name of its own.

    `replace` overrules the guess whether a corpus of the same name is an earlier version.
    """
    if file and (same := project.corpora.filter(file=file).first()):
        return same, stored_utterances(same)
    for candidate in numbered_names(name):
        corpus = project.corpora.filter(name=candidate).first() or Corpus(
            project=project, name=candidate, format="JSON"
        )
        stored = stored_utterances(corpus)
        before = [row.uploaded for row in stored]
        if not before or before == records or (related(before, records) if replace is None else replace):
            break
    return corpus, stored


def reread(corpus: Corpus) -> None:
    """Judge the corpus's spaces and marks afresh. With the project locked."""
    texts = list(corpus.utterances.values_list("transcription", flat=True))
    corpus.detected_reading = asdict(detect_reading(texts, **corpus.chosen_reading))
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
