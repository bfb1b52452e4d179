"""Knowing an exported file when it is uploaded again, though it hides names and withdrawn sentences."""

import re
from collections.abc import Sequence

from django.utils.crypto import salted_hmac

from lexicon_app.formats.documents import Record
from lexicon_app.formats.writers.originals.elan import MARK
from lexicon_app.models import Corpus, Project, Utterance
from lexicon_app.texts.revisions import Stored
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


def with_own_recording(stored: Sequence[Stored], records: Sequence[Record]) -> list[Record]:
    """In place of the one that an ELAN export renamed."""
    heard = next((row.shown.recording for row in stored), "")
    return [each._replace(recording=heard) if ANY_VOICE in each.recording else each for each in records]


def _digest(project: Project, data: bytes) -> str:
    return salted_hmac("export", data, secret=project.uuid.hex, algorithm="sha256").hexdigest()[:32]
