"""Files of reference words, reference links and recognition errors. The commands read them too."""

import math
import re
from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from induction.corpus import Sentence
from induction.errors import InductionError
from induction.experiments.noise import NOTHING, Confusions
from induction.experiments.references import Links, parse_links, segmented
from induction.transcription import Transcriber
from lexicon_app.formats import documents, names
from lexicon_app.formats.columns import IDS
from lexicon_app.formats.documents import FormatError, Record
from lexicon_app.formats.grid import Grid
from lexicon_app.formats.kinds import kind_of, reader
from lexicon_app.formats.source import Source
from lexicon_app.formats.tables import is_headerless
from lexicon_app.formats.texts import read_texts

Value = TypeVar("Value")
File = tuple[str, bytes]  # a name and the content

_NOTHING = ("-", "∅", "<eps>")
_TOTALS = ("total", "totals", "sum")
_MOST_SYMBOLS = 1000


def by_id(records: Sequence[Record]) -> dict[str, Record]:
    taken = {record.source_id for record in records}
    return {
        record.source_id or (f"row-{number}" if str(number) in taken else str(number)): record
        for number, record in enumerate(records, 1)
    }


@dataclass
class Annotations:
    """One corpus's sentences by id, and the words and links that files give for them, as typed."""

    transcriber: Transcriber
    transcriptions: Mapping[str, str]
    sentences: dict[str, Sentence]
    passed_over: Container[str] = ()  # ids that a file may list to no effect
    words: dict[str, str] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)

    def add_words(self, file: File) -> set[str]:
        """Segments the sentences that it lists. Links count words, so they go when the words change."""

        def add(id: str, words: str) -> None:
            self.sentences[id] = segmented(self.sentences[id], words, self.transcriber)
            if self.words.get(id) != words:
                self.links.pop(id, None)
            self.words[id] = words

        records = by_id(read_texts(*file, documents.Mapping(translation="")).records)
        return set(self._each(file[0], {id: record.transcription for id, record in records.items()}, add))

    def add_links(self, file: File) -> dict[str, Links]:
        def add(id: str, links: str) -> Links:
            self.words[id], self.links[id] = self.words.get(id) or self._own_words(id), links
            return parse_links(links, self.words[id], self.sentences[id], self.transcriber)

        return self._each(file[0], _read_links(file), add)

    def _own_words(self, id: str) -> str:
        text, sentence = self.transcriptions[id], self.sentences[id]
        with suppress(InductionError):
            if segmented(sentence, text, self.transcriber) == sentence:
                return text
        return " ".join(self.transcriber.slices(text, sentence.cuts))

    def _each(self, name: str, rows: Mapping[str, str], add: Callable[[str, str], Value]) -> dict[str, Value]:
        added = {}
        for id, text in rows.items():
            try:
                if id in self.sentences:
                    added[id] = add(id, text)
                elif id not in self.passed_over:
                    raise InductionError("the corpus has no sentence with this id")
            except InductionError as error:
                raise FormatError(name, str(error), f"id {id}") from None
        return added


def _read_links(file: File) -> dict[str, str]:
    """A row with no links says nothing of its sentence."""
    grid = _table(file)
    columns = list(grid.columns)
    wanted = (names.find(columns, *IDS), names.find(columns, "links", "alignment"))
    if not all(wanted) and len(columns) != 2:
        raise FormatError(file[0], "two columns are needed, headed “id” and “links”")
    rows: dict[str, str] = {}
    cells = (grid.columns[name] for name in (wanted if all(wanted) else columns))
    for row, (id, links) in enumerate(zip(*cells, strict=True)):
        if rows.setdefault(id, links) != links:
            raise FormatError(file[0], f"the id {id} is listed twice", grid.place(row))
    return {id: links for id, links in rows.items() if links}


def read_confusions(file: File) -> Confusions:
    """A row for each phoneme spoken and a column for each heard, with `-` for nothing."""
    grid = _table(file)
    rows = list(zip(*grid.columns.values(), strict=True))
    header, body = (rows[0], rows[1:]) if is_headerless(grid) else (tuple(grid.columns), rows)
    if len(body) > _MOST_SYMBOLS:
        raise FormatError(file[0], f"a confusion matrix can have {_MOST_SYMBOLS:,} phonemes at most")
    heard, spoken = [*map(_symbol, header[1:])], [_symbol(row[0]) for row in body]
    if set(heard).isdisjoint(spoken) or len(set(spoken)) < len(spoken) or len(set(heard)) < len(heard):
        raise FormatError(
            file[0],
            "a confusion matrix names each phoneme spoken once in its first column, and each phoneme "
            "heard once in its first row, with - for none",
        )
    return {
        symbol: {
            other: _count(file[0], row[0], cell)
            for other, cell in zip(heard, row[1:], strict=True)
            if other.lower() not in _TOTALS
        }
        for symbol, row in zip(spoken, body, strict=True)
        if symbol.lower() not in _TOTALS
    }


def _symbol(cell: str) -> str:
    return NOTHING if cell in _NOTHING else cell


def _count(name: str, spoken: str, cell: str) -> float:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell):
        raise FormatError(name, f"the comma in “{cell}” could mark thousands or decimals", f"row “{spoken}”")
    try:
        count = float(cell.replace(",", ".") or 0)
    except ValueError:
        count = math.nan
    if not 0 <= count < 1e15:
        raise FormatError(name, f"“{cell[:40]}” is not a count or a probability", f"row “{spoken}”")
    return count


def _table(file: File) -> Grid:
    source = Source(*file)
    kind = kind_of(source)
    if not (read_table := reader(kind, "read_table")):
        raise source.error(f"this is {kind.title}, not a table")
    return read_table(source)
