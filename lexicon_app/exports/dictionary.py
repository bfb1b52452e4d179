"""A project's lexicon, as the writers take it."""

from collections import Counter
from typing import Any
from uuid import uuid5

from lexicon_app.exports.texts import analysed_utterances
from lexicon_app.formats.writers import content
from lexicon_app.lexicon.concordance import examples
from lexicon_app.lexicon.selection import select_entries, with_calibration
from lexicon_app.models import Entry, Project
from lexicon_app.texts.transcribers import Transcribers

EXAMPLES = 2


def headwords(project: Project, filters: dict[str, Any]) -> list[content.Headword]:
    entries = with_calibration(project, select_entries(project, **filters))
    found = examples(project, entries, EXAMPLES)
    word = Transcribers(project).word
    groups: dict[tuple[str, int], list[Any]] = {}
    for entry in entries:
        groups.setdefault((entry.form, entry.homonym), []).append(entry)

    def sense(entry: Entry) -> content.Sense:
        shown = [content.Example(item.text, item.utterance.translation) for item in found[entry.pk]]
        return content.Sense(
            entry.uuid, entry.definition, entry.status, entry.confidence, entry.rank, entry.frequency, shown
        )

    return [
        content.Headword(
            id=uuid5(project.uuid, f"{form}\t{homonym}"),
            form=form,
            phonemes=word(form) or [form],
            senses=[sense(entry) for entry in senses],
            spelling=senses[0].spelling or "",
            spelling_predicted=bool(senses[0].spelling_predicted),
            part_of_speech=next(filter(None, (entry.part_of_speech for entry in senses)), ""),
            homonym=homonym,
        )
        for (form, homonym), senses in groups.items()
    ]


def vocabulary(project: Project) -> list[content.Headword]:
    counts = Counter(
        tuple(word.phonemes) for utterance in analysed_utterances(project) for word in utterance.words
    )
    return [
        content.Headword(uuid5(project.uuid, f"{''.join(phonemes)}\t0"), "".join(phonemes), phonemes, [])
        for phonemes, _ in counts.most_common()
    ]
