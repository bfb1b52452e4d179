"""Texts into a project. An import appears whole or not at all."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict
from typing import Any, Literal, NamedTuple

from django.db import transaction

from induction.reading import detect_reading
from lexicon_app.errors import UserError
from lexicon_app.formats.documents import ROLES, SEVERAL, Document, Mapping, Preferences, Record
from lexicon_app.formats.texts import PROPOSED, read_parallel, read_texts
from lexicon_app.formats.zips import unpack
from lexicon_app.models import Corpus, Project
from lexicon_app.projects.follow_ups import changing, follow_up
from lexicon_app.signals import evidence_changed
from lexicon_app.storage import files
from lexicon_app.texts import copies, returns, staging
from lexicon_app.texts.known_translations import under_own_tags
from lexicon_app.texts.origins import by_origin
from lexicon_app.texts.plans import Incoming, Plan, plan_import
from lexicon_app.texts.recording_ties import tie_to_new_text
from lexicon_app.texts.revisions import Changes, Revision, stored_utterances, weight
from lexicon_app.texts.translation_language import in_one_language, own_tag, settle_language, with_own_tags
from lexicon_app.texts.uploaded_glosses import take_from_copy, take_glossing
from lexicon_app.texts.whole_files import whole_file
from lexicon_app.texts.withdrawn_speech import keep_withdrawn
from lexicon_app.texts.word_lists import keeping_known_words, name_language

MOST_UTTERANCES = 150_000  # in one text
# Changes to a text that is in use are one transaction, for which every verdict on SQLite waits.
MOST_CHANGED = 10_000
_HEAVIEST_CHANGE = 3_000_000  # by `weight`
_MOST_SKIPS_KEPT = 2000
_SETTLED = 500  # utterances


class Imported(NamedTuple):
    corpus: Corpus
    changes: Changes
    # A copy in another format only corrects the text, and an untouched export changes nothing.
    taken_as: Literal["version", "copy", "export"] = "version"


def preferences(project: Project, name: str, file: str) -> Preferences:
    """A file is read as it was before. Another follows its namesake, or the tiers that people chose."""
    corpora = project.corpora.defer("skipped")
    same = corpora.filter(file=file).first()
    own = same or corpora.filter(name=name).first()
    habits = project.mappings | ({own.format: own.mapping} if own else {})
    earlier = Mapping(**same.mapping) if same else None
    named = Mapping(**own.mapping).kept if own else {}
    return Preferences(project.gloss_tag, habits, earlier, MOST_UTTERANCES, tuple(project.other_tags), named)


def read_file(
    project: Project,
    name: str,
    data: bytes,
    mapping: Mapping = PROPOSED,
    translations: tuple[str, bytes] | None = None,
) -> Document:
    def read(mapping: Mapping) -> Document:
        if translations:
            return read_parallel(name, data, *translations, mapping)
        return read_texts(name, data, mapping, known)

    def read_again(tiers: Mapping) -> Document:
        """Which line of glosses is proposed depends on the translation."""
        return read(tiers._replace(glosses=mapping.glosses))

    known = preferences(project, name, files.content_name(data))
    # A version of a text keeps the translations that it has.
    version = known.earlier or project.corpora.filter(name=name, utterances__translation__gt="").exists()
    asked = bool(mapping.translation or translations or version)
    document = read(mapping)
    # A tier that was given another language is not taken for the main translation.
    said = {} if mapping.translation else known.tier_languages | mapping.kept
    if language := said.get((document.mapping.translation or "").split(SEVERAL)[0]):
        document = read_again(document.mapping.turned(own_tag(project, language), project.gloss_tag))
    document = in_one_language(project, document, asked=asked, read=read_again)
    return under_own_tags(project, document, mapping, read_again)


class SentFile(NamedTuple):
    """A file with a caller's choices, to be previewed or imported."""

    name: str
    data: bytes
    mapping: Mapping = PROPOSED
    translations: tuple[str, bytes] | None = None
    spacing: str | None = None
    replace: bool | None = None

    def read(self, project: Project) -> tuple[Incoming, Document]:
        document = read_file(project, self.name, self.data, self.mapping, self.translations)
        incoming = Incoming(
            self.name,
            document.records,
            document.format,
            files.content_name(self.data),
            self.spacing,
            self.replace,
            rechosen=any(name is not None for name in (*self.mapping[:3], self.mapping.languages)),
            data=self.data,
        )
        return incoming, document


def import_file(project: Project, **fields: Any) -> Imported:
    """The `fields` are those of `SentFile`."""
    sent = SentFile(**fields)
    incoming, document = sent.read(project)
    files.store(sent.data)
    second = files.store(sent.translations[1]) if sent.translations else ""
    try:
        return import_document(project, incoming, document, sent.mapping, second)
    except UserError:
        files.release([incoming.file, second])
        raise


def import_files(project: Project, *, name: str, data: bytes, **choices: Any) -> list[Imported]:
    """A file, or each text in a zip. A refusal names the file, and sending the zip again repeats nothing."""
    parts = unpack(name, data)
    # A part is written in UTF-8, and so cannot be read in a named encoding.
    if choices.get("replace") is not False and not choices.get("mapping", PROPOSED).encoding:
        parts = [part for file in parts for part in by_origin(project, *file)]
    return [import_file(project, name=each, data=content, **choices) for each, content in parts]


def import_document(
    project: Project,
    incoming: Incoming,
    document: Document,
    chosen: Mapping,
    translations_file: str = "",
    confirmed: str = "",
) -> Imported:
    """Only the tiers in `chosen`, which a person picked, become a habit."""
    details = {
        "file": incoming.file,
        "translations_file": translations_file,
        "format": document.format,
        "mapping": document.mapping._asdict(),
        "skipped": document.skipped[:_MOST_SKIPS_KEPT],
        "doubts": document.doubts,
    }
    glossed = {pk for pk, tiers in project.corpora.values_list("pk", "mapping") if tiers.get("glosses")}
    imported = _import(project, incoming, details, confirmed)
    settle_language(project, document)
    if document.format == "FLExText":
        name_language(project, (document.mapping.transcription or "").partition(":")[2])
    if imported.taken_as == "version":
        take_glossing(imported.corpus, document, replacing=imported.corpus.pk in glossed)
    elif imported.taken_as == "copy" and document.format == "FLExText":
        rows = copies.places_in(imported.corpus, returns.with_real_names(project, document.records))
        take_from_copy(imported.corpus, document.glossing, rows)
    picked = [role for role in ROLES if getattr(chosen, role) is not None]
    if habit := {role: getattr(document.mapping, role) for role in picked}:
        with transaction.atomic():
            project.lock()
            project.mappings[document.format] = project.mappings.get(document.format, {}) | habit
            project.save(update_fields=["mappings"])
    return imported


def import_records(
    project: Project,
    *,
    name: str,
    records: Sequence[Record],
    spacing: str | None = None,
    replace: bool | None = None,
    file: str = "",
) -> Imported:
    incoming = Incoming(name, with_own_tags(project, records), file=file, spacing=spacing, replace=replace)
    imported = _import(project, incoming, {"file": file} if file else {})
    settle_language(project)
    return imported


def _import(project: Project, incoming: Incoming, details: dict[str, Any], confirmed: str = "") -> Imported:
    """Planned before the project is locked, and again only if its texts changed meanwhile."""
    check_size(incoming.name, len(incoming.records))
    _check_ids(incoming.records)
    language = project.gloss_tag
    project.refresh_from_db()
    seen = project.revision
    plan = _checked_plan(project, incoming, confirmed)
    if plan.returned:
        transaction.on_commit(lambda: files.release([incoming.file]))
        return Imported(plan.corpus, plan.revision.changes, "export")
    long = not plan.corpus.pk and sum(map(weight, incoming.records)) > staging.BATCH
    with ExitStack() as stack:
        whole = stack.enter_context(whole_file(plan, incoming, details))
        staged = stack.enter_context(staging.staged(incoming.records)) if long else None
        stack.enter_context(changing(project))
        if language in project.other_tags:
            raise UserError("The project's language was changed while this was read. Please add it again.")
        project.add_languages(_languages(incoming.records))
        if project.revision != seen:
            plan = _checked_plan(project, incoming, confirmed)
            whole = stack.enter_context(whole_file(plan, incoming, details))
        if plan.returned:
            return Imported(plan.corpus, plan.revision.changes, "export")
        if plan.corrects:  # the text keeps its own file
            details = {}
            transaction.on_commit(lambda: files.release([incoming.file]))
        corpus = _apply(project, plan, details | whole, None if plan.corpus.pk else staged)
    return Imported(corpus, plan.revision.changes, "copy" if plan.corrects else "version")


def _languages(records: Sequence[Record]) -> set[str]:
    return {tag for record in records for tag in record.other_translations}


def _checked_plan(project: Project, incoming: Incoming, confirmed: str) -> Plan:
    """`confirmed` is the fingerprint of the changes that a preview showed."""
    plan = plan_import(project, incoming)
    name, revision = plan.corpus.name, plan.revision
    if plan.corpus.pk:
        _check_change(name, revision)
    if incoming.previewed and revision.loses_anything and confirmed != revision.fingerprint:
        raise UserError(f"“{name}” would lose something that the preview did not show. Check it again.")
    if revision.removed and not (incoming.previewed or incoming.replace):
        worked = sum(row.worked_on for row in revision.removed)
        raise UserError(
            f"This would remove {len(revision.removed):,} of the sentences of “{name}”, {worked:,} of them "
            "corrected or marked by hand. Nothing was changed. To remove them, give replace=true "
            "(--replace on the command line); to add a separate text, replace=false (--no-replace)."
        )
    return plan


def _apply(project: Project, plan: Plan, details: dict[str, Any], staged: Corpus | None) -> Corpus:
    corpus, new = plan.corpus, not plan.corpus.pk
    replaced = [corpus.file.name, corpus.translations_file.name]
    if plan.revision.removed:  # so that no export gives those sentences back from the earlier file
        details = {"file": "", "translations_file": ""} | details
    if plan.revision or plan.reading != corpus.reading:
        project.mark_changed()
    details = details | {"chosen_reading": corpus.chosen_reading, "detected_reading": asdict(plan.reading)}
    if corpus.pk:
        corpus.refresh_from_db()
    for field, value in (details | ({"pk": staged.pk} if staged else {})).items():
        setattr(corpus, field, value)
    with keeping_known_words(project):
        corpus.save()
    if not staged:
        plan.revision.apply(corpus)
    recount(corpus)
    if new:
        tie_to_new_text(corpus)
        evidence_changed.send(Corpus, project=project)
    elif plan.revision.removed or plan.revision.updated:  # a voice may have left it
        evidence_changed.send(Corpus, project=project)
        if plan.revision.removed or project.withdrawn_voices.exists():
            follow_up(project, "recount words")
    transaction.on_commit(lambda: files.release(replaced))
    return Corpus.objects.get(pk=corpus.pk)


def check_size(name: str, size: int) -> None:
    if size > MOST_UTTERANCES:
        raise UserError(
            f"“{name}” would have {size:,} sentences, and a text can have {MOST_UTTERANCES:,}. "
            "Split it into several."
        )


def _check_change(name: str, revision: Revision) -> None:
    touched = revision.touched()
    if len(touched) > MOST_CHANGED or sum(map(weight, touched)) > _HEAVIEST_CHANGE:
        raise UserError(
            f"This would add, change or remove {len(touched):,} sentences of “{name}” at once. The most is "
            f"{MOST_CHANGED:,}, or fewer if they are long. Do it in parts, or add it as a separate text."
        )


def append_records(corpus: Corpus, records: Sequence[Record]) -> Imported:
    """A record with an id that the corpus has replaces that utterance, so a retry adds nothing."""
    _check_ids(records)
    with changing(corpus.project):
        corpus.refresh_from_db()
        records = with_own_tags(corpus.project, records)
        corpus.project.add_languages(_languages(records))
        stored = stored_utterances(corpus, [record.source_id for record in records if record.source_id])
        if revision := Revision(stored, records, appending=True):
            keep_withdrawn(corpus, revision)
            added = revision.changes.added
            check_size(corpus.name, corpus.size + added)
            _check_change(corpus.name, revision)
            revision.apply(corpus)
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
    alone = detect_reading(texts, reading.spacing, reading.letters, reading.keep_case, reading.remarks)
    return not set(alone.symbols) <= set(reading.symbols) or not {*alone.boundaries} <= {*reading.boundaries}


def reread(corpus: Corpus) -> None:
    """Judge the corpus's spaces and marks afresh. With the project locked."""
    texts = list(corpus.utterances.values_list("transcription", flat=True))
    corpus.detected_reading = asdict(detect_reading(texts, **corpus.chosen_reading))
    with keeping_known_words(corpus.project):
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
