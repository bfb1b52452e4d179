"""How a file would be read, and what adding it would change."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice, repeat
from typing import Any, NamedTuple

from induction.reading import Reading
from induction.spacing import SPACINGS
from induction.transcription import Transcriber
from lexicon_app.formats.documents import Document, Record
from lexicon_app.formats.glosses import GlossedWord
from lexicon_app.models import Corpus, Project
from lexicon_app.texts import long_sentences
from lexicon_app.texts.imports import SentFile, check_size
from lexicon_app.texts.plans import Incoming, plan_import
from lexicon_app.texts.revisions import Changes, Difference

_SHOWN = 6
_DIFFERENCES_SHOWN = 50


class Row(NamedTuple):
    record: Record
    phonemes: list[tuple[str, bool]]  # each with whether it is known to begin a word
    words: Sequence[GlossedWord] = ()


class Preview(NamedTuple):
    document: Document
    translated: int
    reading: Reading
    rows: list[Row]
    corpus: Corpus  # unsaved unless the file is a version of one
    similar: Corpus | None
    changes: Changes
    differences: list[Difference]
    at_stake: int  # sentences that would lose a correction or word marks
    outdated: int  # sentences that the file has as they were before a correction
    spared: int  # withdrawn sentences that the file lacks
    fingerprint: str
    too_long: list[str]
    keeps_file: bool  # the file only corrects the text, or changes nothing

    @property
    def spacing_label(self) -> str:
        return SPACINGS[self.reading.spacing]

    @property
    def menus(self) -> dict[str, str]:
        """What each of the page's menus shows."""
        tiers = self.document.mapping.menus
        return tiers | {"spacing": self.reading.spacing, "replace": "yes" if self.corpus.pk else "no"}


def preview_file(project: Project, **fields: Any) -> Preview:
    """The `fields` are those of `SentFile`."""
    return preview(project, *SentFile(**fields).read(project))


def preview(project: Project, incoming: Incoming, document: Document) -> Preview:
    records = document.records
    check_size(incoming.name, len(records))
    plan = plan_import(project, incoming)
    transcriber = Transcriber(plan.reading, project.inventory)
    voices = set(project.withdrawn_voices.values_list("name", flat=True))

    def withdrawn(record: Record | None) -> bool:
        return (plan.similar or plan.corpus).withdrawn or bool(record and record.speaker in voices)

    if any(map(withdrawn, records)):  # a sample does not say whose it is
        document = replace(document, choices=[choice._replace(samples=[]) for choice in document.choices])
    rows, glossed = [], zip(records, chain(document.glossing.words, repeat(())), strict=False)
    for record, words in islice((row for row in glossed if not withdrawn(row[0])), _SHOWN):
        phonemes, _, cuts, *_ = transcriber.sentence(record.transcription)
        shown = [(phoneme, place in cuts) for place, phoneme in enumerate(phonemes[:200])]
        rows.append(Row(record, shown, words[:50]))
    differences = plan.revision.differences() if plan.corpus.pk else []
    return Preview(
        document,
        sum(bool(record.translation) for record in records),
        plan.reading,
        rows,
        plan.corpus,
        plan.similar,
        plan.revision.changes,
        [each for each in differences if not (withdrawn(each.before) or withdrawn(each.after))][
            :_DIFFERENCES_SHOWN
        ],
        sum(difference.at_stake for difference in differences),
        plan.revision.outdated,
        len(plan.revision.spared),
        plan.revision.fingerprint if plan.corpus.pk else "",
        long_sentences.notices(enumerate(records, 1), transcriber),
        plan.returned or plan.corrects,
    )
