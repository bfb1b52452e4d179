"""The table that every reader reduces its file to, and the one way from there to a Document."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice, repeat
from typing import TypeVar
from urllib.parse import unquote

from lexicon_app.formats import conventions, limits, proposal
from lexicon_app.formats.documents import ROLES, Choice, Document, Mapping, Record, Skipped
from lexicon_app.formats.source import Source, clean

T = TypeVar("T")


@dataclass(eq=False)
class Grid:
    """Cleaned cells, one row an utterance. Whatever is not known stays empty."""

    format: str
    columns: dict[str, list[str]]
    place: Callable[[int], str]  # where a row is in the file
    proposed: Mapping = field(default_factory=Mapping)  # what the format itself settles
    taken: Mapping | None = None  # where the reader had to choose before it could make rows
    ids: Sequence[str] = ()
    speakers: Sequence[str] = ()
    starts: Sequence[int | None] = ()
    ends: Sequence[int | None] = ()
    recordings: Sequence[str] = ()
    skipped: list[Skipped] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)  # where they are not just the columns
    bookkeeping: frozenset[str] = frozenset()  # columns that are never proposed
    annotated: bool = False  # from an annotation tool, where translations are quoted by convention


def columns_of(source: Source, rows: Sequence[dict[str, str]]) -> dict[str, list[str]]:
    found = dict.fromkeys(name for row in rows for name in row)
    source.check_size(len(rows), len(found))
    return {clean(name) or "unnamed": [clean(row.get(name, "")) for row in rows] for name in found}


def numbered(names: Iterable[str]) -> list[str]:
    """Tell repeated names apart: Mary, Mary (2)."""
    repeats: Counter[str] = Counter()
    taken: dict[str, None] = {}
    for name in names:
        unique = name
        while unique in taken:
            repeats[name] += 1
            unique = f"{name} ({repeats[name] + 1})"
        taken[unique] = None
    return list(taken)


def bare_name(path: str) -> str:
    """A recording's name, from a path or URL in any system's style."""
    return clean(re.split(r"[/\\]", unquote(path) if "://" in path else path)[-1])


def choice(name: str, cells: list[str]) -> Choice:
    return Choice(name, len(cells) - cells.count(""), list(islice(filter(None, cells), 3)))


def fullest(columns: dict[str, list[str]], pattern: str) -> str:
    """Of the columns whose names start with the pattern, the first with the most filled cells."""
    found = [name for name, cells in columns.items() if re.match(pattern, name) and any(cells)]
    return min(found, key=lambda name: columns[name].count(""), default="")


def resolve(source: Source, wanted: str | None, names: Iterable[str]) -> str | None:
    """The file's own spelling of a requested name."""
    names = list(names)
    if not wanted or wanted in names:
        return wanted
    for name in names:
        if name.casefold().lstrip("\\") == clean(wanted).casefold().lstrip("\\"):
            return name
    listed = ", ".join(f"“{name}”" for name in names)
    raise source.error(f"there is no tier, marker or column “{wanted}”; the file has {listed}")


def choose(
    source: Source,
    format: str,
    names: Iterable[str],
    profiles: list[proposal.Profile],
    settled: Mapping,
    mapping: Mapping,
) -> Mapping:
    """The transcription, translation and spelling: as asked, else as the format settles, else proposed."""
    asked = [resolve(source, name, names) for name in mapping[:3]]
    for role, name in enumerate(_habitual(source, format, profiles)):
        if asked[role] is None and (not name or name not in asked):
            asked[role] = name
    chosen = [
        default if name is None and (not default or default not in asked) else name
        for name, default in zip(asked, settled, strict=False)
    ]
    for role, propose in enumerate([proposal.transcription, proposal.translation, proposal.spelling]):
        if chosen[role] is None:
            chosen[role] = propose([column for column in profiles if column.name not in chosen])
    if not chosen[0]:
        raise source.error("no transcription was found" if asked[0] is None else "choose a transcription")
    if chosen[0] == chosen[1]:
        raise source.error(f"“{chosen[0]}” cannot be both the transcription and the translation")
    return Mapping(chosen[0], chosen[1], chosen[2], source.encoding)


def _habitual(source: Source, format: str, profiles: list[proposal.Profile]) -> list[str | None]:
    _, habits, earlier = source.preferences
    filled = {column.name: column for column in profiles if column.filled}
    if earlier and set(earlier[:3]) <= {"", *filled}:
        return list(earlier[:3])
    habit = habits.get(format, {})
    return [
        name if (name in filled and filled[name].prose > 0.25) or (role, name) == ("spelling", "") else None
        for role in ROLES
        for name in [habit.get(role)]
    ]


def to_document(source: Source, grid: Grid, mapping: Mapping) -> Document:
    profiles = [
        proposal.profile(*column) for column in grid.columns.items() if column[0] not in grid.bookkeeping
    ]
    taken = grid.taken or choose(source, grid.format, grid.columns, profiles, grid.proposed, mapping)
    chosen = [name or "" for name in taken[:3]]
    written = grid.columns[chosen[0]]
    texts = [grid.columns[name] if name else [""] * len(written) for name in chosen]
    for cells in texts:
        check_lengths(source, cells, grid.place)
    transcriptions, translations, spellings = map(conventions.drop_fillers, texts)
    skipped = list(grid.skipped)
    speakers = list(grid.speakers) or [""] * len(written)
    if grid.annotated:
        transcriptions = _without_speakers(chosen[0], transcriptions, speakers, skipped)
        translations = _without_speakers(chosen[1], translations, speakers, skipped)
        translations = _without_quotes(chosen[1], translations, skipped)

    left_out = dict.fromkeys(
        conventions.rejected(transcriptions), "marked as rejected or doubtful (*, ? or #)"
    )
    for row in (row for row, cell in enumerate(transcriptions) if not cell):
        left_out[row] = (
            "a pause or filler" if written[row] else "no transcription" if translations[row] else ""
        )
    skipped += [Skipped(grid.place(row), reason) for row, reason in sorted(left_out.items()) if reason]

    ids = _unique(grid.ids, left_out)
    rows = zip(
        transcriptions,
        translations,
        _or(ids, ""),
        speakers,
        _or(grid.starts, None),
        _or(grid.ends, None),
        spellings,
        _or(grid.recordings, ""),
        strict=False,
    )
    records = [Record._make(cells) for row, cells in enumerate(rows) if row not in left_out]
    if not records:
        raise source.error(f"“{chosen[0]}” holds no utterances")
    choices = grid.choices or [choice(*column) for column in grid.columns.items()]
    return Document(grid.format, taken, choices, records, skipped)


def check_lengths(source: Source, cells: list[str], place: Callable[[int], str]) -> None:
    longest = max(cells, key=len, default="")
    if len(longest) > limits.MAX_CELL_LENGTH:
        raise source.error(
            f"the text is longer than {limits.MAX_CELL_LENGTH:,} characters", place(cells.index(longest))
        )


def _or(values: Sequence[T], default: T) -> Iterable[T]:
    return values or repeat(default)


def _unique(ids: Sequence[str], left_out: dict[int, str]) -> Sequence[str]:
    """An id that two utterances share identifies neither."""
    if len(set(ids)) == len(ids):
        return ids
    counts = Counter(source_id for row, source_id in enumerate(ids) if row not in left_out)
    return [source_id if counts[source_id] == 1 else "" for source_id in ids]


def _without_speakers(name: str, cells: list[str], speakers: list[str], skipped: list[Skipped]) -> list[str]:
    known = set(speakers) | conventions.prefixed_speakers(cells)
    parts = [conventions.split_speaker(cell, known) for cell in cells]
    speakers[:] = [speaker or prefix for speaker, (prefix, _) in zip(speakers, parts, strict=True)]
    if count := sum(bool(prefix) for prefix, _ in parts):
        skipped.append(Skipped(name, f"the speaker's name before {count} of the lines (the text is kept)"))
    return [text for _, text in parts]


def _without_quotes(name: str, cells: list[str], skipped: list[Skipped]) -> list[str]:
    bare = [conventions.unquote(cell) for cell in cells]
    count = sum(before != after for before, after in zip(cells, bare, strict=True))
    if 3 * count <= len(cells) - cells.count(""):  # then they are direct speech, and not a convention
        return cells
    skipped.append(Skipped(name, f"quotation marks around {count} of the translations (the text is kept)"))
    return bare
