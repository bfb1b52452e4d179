"""The senses that a word list itself marks as rejected or not confirmed, as Fieldlex's exports do."""

from collections.abc import Sequence
from typing import NamedTuple

from lexicon_app.formats import names
from lexicon_app.formats.grid import Grid
from lexicon_app.formats.listings import ListedEntry, ListedSense
from lexicon_app.formats.markers import fields
from lexicon_app.formats.source import Source

_DOUBTED = ("unjudged", "rejected", "disputed", "ambiguous")
_IN_LIFT = {"Pending": "pending", "Disproved": "rejected"}
_MEANINGS = {kind + language for kind in "gd" for language in "enr"}  # MDF's markers


class Mark(NamedTuple):
    status: str
    id: str = ""  # the sense's
    from_flex: bool = False  # where a linguist's own senses may be pending

    @property
    def doubts(self) -> bool:
        return not self.from_flex or self.status == "rejected"


Marks = list[list[Mark | None]]  # for each sense of each entry


def in_table(grid: Grid, entries: Sequence[ListedEntry]) -> Marks:
    columns, blank = list(grid.columns), [""] * len(entries)
    if {"Language_ID", "Predicted_Spelling", "Other_Forms"} <= grid.columns.keys():
        # Our CLDF's headwords, whose statuses are in another file.
        return [[Mark("unjudged")] for _ in entries]
    statuses, ids = (grid.columns.get(names.find(columns, name), blank) for name in ("status", "sense id"))
    return [[_mark(status, id)] for status, id in zip(statuses, ids, strict=True)]


def in_lift(source: Source, entries: Sequence[ListedEntry]) -> Marks:
    from_flex = source.root.get("producer") != "Fieldlex"
    marks = {
        id: Mark(status, id, from_flex)
        for sense in source.root.iterfind("entry/sense")
        for trait in sense.iterfind("trait[@name='status']")
        if (status := _IN_LIFT.get(trait.get("value", ""))) and (id := sense.get("id", "")[-36:].lower())
    }
    return [[marks.get(str(sense.guid)) for sense in entry.senses] for entry in entries]


def in_mdf(source: Source, entries: Sequence[ListedEntry]) -> Marks:
    """A status is of the meanings above it. A sense that is read without a gloss goes by its record's."""
    records: list[dict[str, Mark | None]] = []
    meanings: list[str] = []
    for marker, value, _ in fields(source):
        if marker == "lx" or (marker == "se" and value):
            records.append({})
        if marker in ("lx", "se", "sn"):
            meanings = []
        elif marker in _MEANINGS:
            meanings += [value, value.replace("_", " ").split(";")[0].strip()]
        elif marker == "st" and records:
            for meaning in ("", *meanings):
                if records[-1].get(meaning, True):  # one confirmation is enough
                    records[-1][meaning] = _mark(value)
            meanings = []
    return [
        [record.get(_first_gloss(sense)) for sense in entry.senses]
        for record, entry in zip(records, entries, strict=True)
    ]


def _first_gloss(sense: ListedSense) -> str:
    return next(iter(sense.glosses), "")


def _mark(status: str, id: str = "") -> Mark | None:
    return Mark(status.casefold(), id) if status.casefold() in _DOUBTED else None
