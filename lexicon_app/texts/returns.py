"""Knowing an exported file when it is uploaded again, though it hides names and withdrawn sentences."""

import re
from collections.abc import Sequence
from contextlib import suppress

from django.utils.crypto import salted_hmac

from lexicon_app.formats.documents import FormatError, Mapping, Record
from lexicon_app.formats.source import Source
from lexicon_app.formats.writers.originals.elan import MARK, ElanFile
from lexicon_app.formats.writers.originals.elan_returns import put_back
from lexicon_app.formats.writers.originals.trees import serialised
from lexicon_app.models import Corpus, Project, Utterance
from lexicon_app.storage import files
from lexicon_app.texts.revisions import stored_utterances
from lexicon_app.texts.voices import ANY_VOICE, Pseudonyms, real_names

_SEAL = re.compile(rb"<!-- Fieldlex ((?:\d{1,18} )+)[0-9a-f]{32} -->\n")


def sealed(data: bytes, corpora: Sequence[Corpus]) -> bytes:
    """With a last line that fits only this content, and only while the texts keep their files."""
    data = re.sub(rb"<!-- Fieldlex [0-9a-f ]+ -->\n?", b"", data)
    signed = data + repr([(corpus.name, corpus.file.name or "") for corpus in corpora]).encode()
    ids = " ".join(str(corpus.pk) for corpus in corpora)
    return data + f"<!-- Fieldlex {ids} {_digest(corpora[0].project, signed)} -->\n".encode()


def untouched_export(project: Project, data: bytes) -> list[Corpus]:
    """The texts that a file was exported from, if nobody has changed it since."""
    if not (seal := _SEAL.fullmatch(data, max(data.rfind(b"<!--"), 0))):
        return []
    ids, corpora = list(map(int, seal[1].split())), project.corpora.in_bulk()
    found = [corpora[id] for id in ids if id in corpora]
    return found if found and sealed(data, found) == data else []


def mark_of(corpus: Corpus) -> str:
    return _digest(corpus.project, corpus.name.encode())


def marked_text(project: Project, data: bytes, name: str = MARK) -> Corpus | None:
    """The text that an ELAN file was exported from, whatever has been done to it since."""
    mark = re.search(rf'NAME="{name}"\s*>([0-9a-f]+)<'.encode(), data)
    return mark and next((each for each in project.corpora.all() if mark_of(each) == mark[1].decode()), None)


def with_real_names(project: Project, records: Sequence[Record]) -> Sequence[Record]:
    """Otherwise a voice would return as a stranger, whom its withdrawal no longer covers."""
    if not any(ANY_VOICE in record.speaker + record.recording + record.source_id for record in records):
        return records
    voices, public = real_names(project), Pseudonyms(project)
    # Their phrases have GUIDs, and went out with no link to their recordings.
    from_flex = set(project.corpora.filter(format="FLExText").values_list("pk", flat=True))
    recordings, ids, unlinked = {}, {}, {}
    for each in Utterance.objects.filter(corpus__project=project).only("corpus", "recording", "source_id"):
        ids[public.source_id(each)] = each.source_id
        if (each.corpus_id, each.recording) not in recordings:
            recordings[each.corpus_id, each.recording] = public.recording(each)
        if each.corpus_id in from_flex and each.source_id:
            unlinked[each.source_id] = each.recording
    heard = {shown: name for (_, name), shown in recordings.items()}
    return [
        record._replace(
            speaker=voices.get(record.speaker, record.speaker),
            recording=heard.get(record.recording, record.recording) or unlinked.get(record.source_id, ""),
            source_id=ids.get(record.source_id, record.source_id),
        )
        for record in records
    ]


def completed(corpus: Corpus, records: Sequence[Record]) -> list[Record]:
    """With the withdrawn sentences that the export left out, and the recording that it renamed."""
    withdrawn = set(corpus.project.withdrawn_voices.values_list("name", flat=True))
    withdrawn -= {record.speaker for record in records}
    stored = stored_utterances(corpus)
    heard = next((row.shown.recording for row in stored), "")
    whole = [each._replace(recording=heard) if ANY_VOICE in each.recording else each for each in records]
    for row in stored:
        if row.shown.speaker in withdrawn and not row.appended:
            whole.insert(row.position - 1, row.uploaded)
    return whole


def with_withdrawn_tiers(project: Project, incoming: bytes, mapping: Mapping) -> tuple[Corpus, bytes] | None:
    """An ELAN export that was worked on, made whole from the file that it came from, and that file's text."""
    voices = set(project.withdrawn_voices.values_list("name", flat=True))
    corpus = marked_text(project, incoming) if voices else None
    if not corpus or not corpus.file or corpus.format != "ELAN":
        return None

    def opened(data: bytes, tiers: Mapping) -> ElanFile:
        source = Source(corpus.name, data, tiers.encoding)
        source.tolerant = True
        return ElanFile(source, tiers)

    def theirs(file: ElanFile) -> set[str]:
        return {record.source_id for record in file.records.values() if record.speaker in voices}

    def others(file: ElanFile) -> set[str]:
        return {record.source_id for record in file.records.values()} - theirs(file)

    with suppress(FormatError, FileNotFoundError):
        earlier, returned = (
            opened(files.load(corpus.file.name), Mapping(**corpus.mapping)),
            opened(incoming, mapping),
        )
        # If it has a voice's sentences, the export did not leave that voice out.
        voices -= {record.speaker for record in with_real_names(project, [*returned.records.values()])}
        if put_back(earlier, returned, voices):
            whole = opened(data := serialised(returned.root), mapping)
            # Otherwise the next export might not know what to leave out.
            on_own_tiers = {span.id for tier in whole.tiers if tier.speaker in voices for span in tier.spans}
            if others(whole) == others(returned) and theirs(whole) | on_own_tiers >= theirs(earlier):
                return corpus, data
    return None


def _digest(project: Project, data: bytes) -> str:
    return salted_hmac("export", data, secret=project.uuid.hex, algorithm="sha256").hexdigest()[:32]
