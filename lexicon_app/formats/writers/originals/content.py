"""What the editors of an uploaded file are given, and how they find its sentences."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from lexicon_app.formats import documents
from lexicon_app.formats.documents import Record
from lexicon_app.formats.grid import Grid, to_document
from lexicon_app.formats.source import Source


class Word(NamedTuple):
    form: str
    gloss: str
    confirmed: bool
    chosen: bool  # by a person, for this very word
    uploaded: bool  # the file has the gloss already


class Sentence(NamedTuple):
    """What the site has made of one of the file's sentences."""

    words: Sequence[Word]  # none until it is cut
    typed: Sequence[str]  # the same words with their capitals and punctuation
    # As it was read, and as it is now: by role, as in `ROLES`, or by a further translation's language.
    corrections: Mapping[int | str, tuple[str, str]]


class Names(Protocol):
    """How one file's voices are called in an export."""

    def voice(self, name: str) -> str: ...
    def is_withdrawn(self, name: str) -> bool: ...
    def label(self, text: str) -> str: ...
    def prose(self, text: str) -> str: ...
    def prefix(self, text: str) -> str: ...
    def recording(self, name: str) -> str: ...


class Changes(NamedTuple):
    sentences: Mapping[int, Sentence]  # by row of the file's grid
    withdrawn: Collection[int]  # rows
    names: Names
    mark: str  # by which the text is known when the file comes back


def records_by_row(source: Source, grid: Grid, mapping: documents.Mapping) -> dict[int, Record]:
    """The rows that an upload takes for sentences."""
    rows = replace(grid, ids=[str(row) for row in range(len(grid.ids))], skipped=[])
    records = to_document(source, rows, mapping).records
    return {int(each.source_id): each._replace(source_id=grid.ids[int(each.source_id)]) for each in records}
