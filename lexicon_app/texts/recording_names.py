"""The names by which utterances ask for their recordings."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.db.models import Q

from lexicon_app.formats.audio import EXTENSIONS
from lexicon_app.models import Corpus, Project, Utterance
from lexicon_app.storage.cache import cached

_OF_TEXTS = (".annotations", ".eaf", ".textgrid", ".xml", ".flextext", ".txt", ".csv", ".tsv", ".xlsx")
_SUFFIXES = re.compile(f"(?:{'|'.join(map(re.escape, EXTENSIONS + _OF_TEXTS))})+$")
_FIELDS = ("id", "corpus_id", "position", "source_id", "recording", "start_ms", "end_ms")

Wanted = dict[str, dict[int, int]]  # key -> each text that asks for it -> how long it has to be, in ms


class Expected(NamedTuple):
    name: str  # as the linguist should call the file
    keys: list[str]  # any of which will do, the best first
    timed: bool


def recording_key(name: str) -> str:
    """ELAN may name a WAV of which the linguist uploads the MP3."""
    return _SUFFIXES.sub("", unicodedata.normalize("NFC", name.lower()))[:255]


def is_timed(utterance: Any) -> bool:
    return utterance.start_ms is not None and utterance.end_ms is not None


def expected(utterance: Any, corpus_name: str) -> Expected:
    """The recording that its file names, or one named after the file or the utterance."""
    text, label = recording_key(corpus_name), utterance.source_id or utterance.position
    own = [text] if is_timed(utterance) else [f"{text}_{label}", f"{text}-{label}", utterance.source_id]
    keys = [recording_key(name) for name in [utterance.recording, *own] if name]
    return Expected(utterance.recording or f"{own[0]}.wav", keys, is_timed(utterance))


def expectations(corpora: Iterable[Corpus], *only: Q) -> Iterator[tuple[Any, Expected]]:
    """With the little that is needed of each utterance."""
    names = {corpus.pk: corpus.name for corpus in corpora}
    for row in Utterance.objects.filter(*only, corpus__in=list(names)).values_list(*_FIELDS, named=True):
        yield row, expected(row, names[row.corpus_id])


def wanted_by(corpora: Iterable[Corpus]) -> Wanted:
    wanted: Wanted = defaultdict(dict)
    for row, (_, keys, _) in expectations(corpora):
        for key in keys:
            wanted[key][row.corpus_id] = max(wanted[key].get(row.corpus_id, 0), row.end_ms or 0)
    return dict(wanted)


def wanted_in(project: Project) -> Wanted:
    """Not for a transaction that has changed the texts, which may yet be undone."""
    return cached(project, "wanted-recordings", lambda: wanted_by(project.corpora.only("name", "project")))
