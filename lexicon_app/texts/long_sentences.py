"""Naming the sentences that runs leave out for their length."""

from collections.abc import Iterable
from typing import Any

from django.db.models.functions import Length
from django.db.models.lookups import GreaterThan

from induction.lengths import LARGEST, is_too_long, too_long_notice
from induction.transcription import Transcriber
from lexicon_app.formats.limits import MAX_CELL_LENGTH
from lexicon_app.models import Corpus, Project, Utterance
from lexicon_app.storage.cache import cached
from lexicon_app.texts.transcribers import Transcribers

_MOST_NAMED = 20


def may_be_too_long(row: Any) -> bool:
    """Of a record or an utterance, by its characters alone."""
    return len(row.transcription) * len(row.translation) > LARGEST


def notices(placed: Iterable[tuple[int, Any]], transcriber: Transcriber) -> list[str]:
    """From records or utterances, each after its position."""
    found = []
    for position, row in placed:
        if may_be_too_long(row) and is_too_long(
            sentence := transcriber.sentence(row.transcription, row.translation)
        ):
            found.append(too_long_notice(row.source_id or str(position), sentence))
            if len(found) == _MOST_NAMED:
                break
    return found


def notices_for(corpus: Corpus) -> list[str]:
    def find() -> list[str]:
        long = [
            GreaterThan(Length(side), LARGEST // MAX_CELL_LENGTH) for side in ("translation", "transcription")
        ]
        rows = list(Utterance.objects.visible(corpus.project).filter(*long, corpus=corpus).order_by())
        placed = sorted((row.position, row) for row in rows)
        return notices(placed, Transcribers(corpus.project)[corpus.pk]) if rows else []

    return cached(corpus.project, f"too-long-{corpus.pk}", find)


def run_warning(project: Project) -> str:
    """It names no sentence, since a run outlasts the withdrawal of a text."""
    if not any(map(notices_for, project.corpora.defer("skipped"))):
        return ""
    return "Sentences that are too long to align were left out. Their texts' pages name them."
