"""A project as the writers take it."""

from collections import Counter
from typing import Any
from uuid import uuid5

from lexicon_app.concordance import examples
from lexicon_app.errors import UserError
from lexicon_app.formats.writers import content
from lexicon_app.formats.writers.registry import EXPORTS
from lexicon_app.lexicon import select_entries, with_calibration
from lexicon_app.models import Entry, Project
from lexicon_app.text_exports import analysed_utterances
from lexicon_app.transcribers import Transcribers

EXAMPLES = 2
# FLEx already has the known entries, and should get no guesses.
DEFAULTS = {"lift": {"status": "confirmed", "kind": "new"}}
_USUAL = {"status": "kept"}
# Unless they are filtered, these list every word of the texts, with or without a meaning.
_VOCABULARIES = ("words", "kaldi")
# These also take sentences that nothing has cut yet, which would pass for words in the others.
_WHOLE_TEXTS = ("flextext", "elan")


def export(project: Project, name: str, **filters: Any) -> bytes:
    """`filters` are those of `select_entries`. In the texts they choose which glosses to keep."""
    filters = DEFAULTS.get(name, _USUAL) | {key: value for key, value in filters.items() if value}
    if EXPORTS[name].takes == "texts":
        texts = analysed_utterances(
            project, None if filters == _USUAL else filters, uncut=name in _WHOLE_TEXTS
        )
        return EXPORTS[name].write(content.Texts(project.name, _languages(project), texts))
    headwords = (
        _vocabulary(project) if name in _VOCABULARIES and filters == _USUAL else _headwords(project, filters)
    )
    if not headwords:
        hint = " Unless you choose otherwise, LIFT takes only new entries that speakers confirmed." * (
            name == "lift"
        )
        raise UserError(f"No entries match, so there is nothing to export.{hint}")
    return EXPORTS[name].write(content.Dictionary(project.name, _languages(project), headwords))


def _languages(project: Project) -> content.Languages:
    return content.Languages(project.language_tag, project.language, project.gloss_tag)


def _headwords(project: Project, filters: dict[str, Any]) -> list[content.Headword]:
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


def _vocabulary(project: Project) -> list[content.Headword]:
    counts = Counter(
        tuple(word.phonemes) for utterance in analysed_utterances(project) for word in utterance.words
    )
    return [
        content.Headword(uuid5(project.uuid, f"{''.join(phonemes)}\t0"), "".join(phonemes), phonemes, [])
        for phonemes, _ in counts.most_common()
    ]
