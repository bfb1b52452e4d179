"""The table that every reader reduces its file to, and the one way from there to a Document."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, repeat
from typing import NamedTuple, TypeVar
from urllib.parse import unquote

from lexicon_app.formats import conventions, languages, limits, proposal
from lexicon_app.formats.choosing import Layout, choose, tag_in
from lexicon_app.formats.documents import NOT_CHOSEN, SEVERAL, Choice, Document, Mapping, Record, Skipped
from lexicon_app.formats.gloss_lines import choose_line, lines_among
from lexicon_app.formats.glosses import Beneath, Glossing, GlossLine
from lexicon_app.formats.other_translations import by_language, other_languages
from lexicon_app.formats.source import DAMAGED, Source, clean

T = TypeVar("T")
_UNTRANSCRIBED = "no transcription"


class Taken(NamedTuple):
    mapping: Mapping
    cells: list[list[str]]  # for each role, then for each further language in the order of their tags
    choices: list[Choice]
    unread: list[tuple[str, int]]  # the other tiers, with their numbers of filled cells
    doubts: list[str]


@dataclass(eq=False)
class Grid:
    """Cleaned cells, one row an utterance. Whatever is not known stays empty."""

    format: str
    columns: dict[str, list[str]]
    place: Callable[[int], str]  # where a row is in the file
    proposed: Mapping = field(default_factory=Mapping)  # what the format itself settles
    taken: Taken | None = None  # where the reader had to choose before it could make rows
    ids: Sequence[str] = ()
    speakers: Sequence[str] = ()
    starts: Sequence[int | None] = ()
    ends: Sequence[int | None] = ()
    recordings: Sequence[str] = ()
    skipped: list[Skipped] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # of its layout, which come before any of its tiers
    bookkeeping: frozenset[str] = frozenset()  # columns that are never proposed
    annotated: bool = False  # from an annotation tool, where translations are quoted by convention
    beneath: Callable[[Mapping], Beneath] | None = None  # asked once the tiers are chosen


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


def fullest(columns: dict[str, list[str]], pattern: str) -> str:
    """Of the columns whose names start with the pattern, the first with the most filled cells."""
    found = [name for name, cells in columns.items() if re.match(pattern, name) and any(cells)]
    return min(found, key=lambda name: columns[name].count(""), default="")


def to_document(source: Source, grid: Grid, mapping: Mapping) -> Document:
    taken = grid.taken or _take(source, grid, mapping)
    for cells in taken.cells:
        check_lengths(source, cells, grid.place)
    skipped = source.damaged_lines() + grid.skipped
    speakers = list(grid.speakers) or [""] * len(taken.cells[0])
    transcriptions, translations, spellings, *others = _speech(grid, taken, speakers, skipped)
    left_out = _left_out(grid, taken, transcriptions, translations)
    skipped += [Skipped(grid.place(row), reason) for row, reason in sorted(left_out.items()) if reason]
    rows = zip(
        transcriptions,
        translations,
        _or(_unique(grid.ids, left_out, skipped), ""),
        speakers,
        _or(grid.starts, None),
        _or(grid.ends, None),
        spellings,
        _or(grid.recordings, ""),
        _by_row([*by_language(taken.mapping.kept)], others),
        strict=False,
    )
    records = [Record._make(cells) for row, cells in enumerate(rows) if row not in left_out]
    if not records:
        raise source.error(f"“{taken.mapping.transcription}” holds no utterances")
    beneath = _beneath(grid, taken)
    line = choose_line(source, beneath.lines, mapping.glosses, [translations, *others])
    read = taken.mapping._replace(glosses=line.name if line else "" if beneath.lines else None)
    for row in (row for row in (line.uneven if line else ()) if row not in left_out):
        skipped.append(
            Skipped(grid.place(row), "its glosses, which are not one to a form (the text is kept)")
        )
    used = {line.name, *line.uses} if line else set()
    if unread := [f"{name} ({filled:,})" for name, filled in taken.unread if filled and name not in used]:
        skipped.append(Skipped(", ".join(unread), NOT_CHOSEN))
    doubts = [*source.encoding_doubts(), *(grid.doubts or taken.doubts), *_losses(taken, left_out)]
    glossing = _glossing(beneath, line, left_out)
    return Document(grid.format, read, taken.choices, records, skipped, doubts, glossing)


def _by_row(tags: list[str], columns: list[list[str]]) -> Iterable[dict[str, str]]:
    if not tags:
        return repeat({})
    rows = zip(*columns, strict=True)
    return ({tag: cell for tag, cell in zip(tags, cells, strict=True) if cell} for cells in rows)


def _beneath(grid: Grid, taken: Taken) -> Beneath:
    """Where the format has no place for words, a column may hold a line of glosses."""
    beneath = grid.beneath(taken.mapping) if grid.beneath else Beneath()
    columns = {name: cells for name, cells in grid.columns.items() if name not in grid.bookkeeping}
    lines = lines_among(columns | beneath.columns, taken.mapping, taken.cells[0])
    return beneath._replace(lines=[*beneath.lines, *lines])


def _glossing(beneath: Beneath, line: GlossLine | None, left_out: dict[int, str]) -> Glossing:
    def kept(cells: Sequence[T]) -> list[T]:
        return [cell for row, cell in enumerate(cells) if row not in left_out]

    sizes = [(each.name, Glossing(words=kept(each.rows)).size) for each in beneath.lines]
    return Glossing(sizes, kept(line.rows if line else ()), kept(beneath.labels), kept(beneath.titles))


def _take(source: Source, grid: Grid, mapping: Mapping) -> Taken:
    texts = {name: cells for name, cells in grid.columns.items() if name not in grid.bookkeeping}
    profiles = {name: proposal.profile(name, cells, tag_in(name)) for name, cells in texts.items()}
    layout = Layout(grid.format, grid.columns, list(profiles.values()))
    chosen = choose(source, layout, grid.proposed, mapping)
    others = other_languages(source, layout, chosen.parts, mapping)
    lines = [*chosen.parts, *by_language(others).values()]
    choices = [
        Choice(name, len(cells) - cells.count(""), list(islice(filter(None, cells), 3)), language)
        for name, cells in grid.columns.items()
        for language in [profiles[name].language if name in profiles else ""]
    ]
    read = set(chain(*lines))
    blank = [""] * len(grid.columns[chosen.parts[0][0]])
    return Taken(
        chosen.mapping(source)._replace(languages=others or None),
        [_joined([grid.columns[name] for name in parts]) or blank for parts in lines],
        choices,
        [(choice.name, choice.filled) for choice in choices if choice.name in texts.keys() - read],
        chosen.doubts,
    )


def _joined(columns: list[list[str]]) -> list[str]:
    if len(columns) == 1:
        return columns[0]
    return [" ".join(filter(None, cells)) for cells in zip(*columns, strict=True)]


def _speech(grid: Grid, taken: Taken, speakers: list[str], skipped: list[Skipped]) -> list[list[str]]:
    """The chosen cells without their transcribers' conventions."""
    names = [name or "" for name in taken.mapping[:3]]
    names += map(SEVERAL.join, by_language(taken.mapping.kept).values())
    texts = list(map(conventions.drop_fillers, taken.cells))
    if count := sum(
        bool(after) and before != after for before, after in zip(taken.cells[0], texts[0], strict=True)
    ):
        skipped.append(Skipped(names[0], f"pauses or fillers inside {count} of the lines (the text is kept)"))
    if grid.annotated:
        texts = [[clean(conventions.unstyled(c)) if "|" in c else c for c in cells] for cells in texts]
        texts[0] = _without_speakers(names[0], texts[0], speakers, skipped)
        for line in (1, *range(3, len(texts))):
            bare = _without_speakers(names[line], texts[line], speakers, skipped)
            texts[line] = _without_quotes(names[line], bare, skipped)
    return texts


def _left_out(grid: Grid, taken: Taken, transcriptions: list[str], translations: list[str]) -> dict[int, str]:
    """By row, why it is no utterance. A row with no sentence in any column needs no reason."""
    rejected = conventions.rejected(transcriptions, timed=any(grid.ends))
    left_out = dict.fromkeys(rejected, "marked as rejected or doubtful (*, ? or #)")
    others = [grid.columns[name] for name, _ in taken.unread if name in grid.columns]
    for row in (row for row, cell in enumerate(transcriptions) if not cell):
        lost = translations[row] or any(" " in cells[row] for cells in others)
        left_out[row] = "a pause or filler" if taken.cells[0][row] else _UNTRANSCRIBED if lost else ""
    return left_out


def _losses(taken: Taken, left_out: dict[int, str]) -> Iterator[str]:
    if any(DAMAGED in "".join(cells) for cells in taken.cells):
        yield f"Some letters are damaged, and show as {DAMAGED}. Retype them, or choose another encoding."
    if 4 * list(left_out.values()).count(_UNTRANSCRIBED) > len(taken.cells[0]):
        yield "Many rows have no transcription. Is some of it on another tier or in another column?"
    if languages.lacks_spaces([cell[:500] for cell in islice(filter(None, taken.cells[1]), 200)]):
        yield (
            "The translations have no spaces between their words, so whole clauses will be proposed as "
            "glosses. Put spaces in first, by hand or with a word segmenter for that language."
        )


def check_lengths(source: Source, cells: list[str], place: Callable[[int], str]) -> None:
    longest = max(cells, key=len, default="")
    if len(longest) > limits.MAX_CELL_LENGTH:
        raise source.error(
            f"the text is longer than {limits.MAX_CELL_LENGTH:,} characters", place(cells.index(longest))
        )


def _or(values: Sequence[T], default: T) -> Iterable[T]:
    return values or repeat(default)


def _unique(ids: Sequence[str], left_out: dict[int, str], skipped: list[Skipped]) -> Sequence[str]:
    """An id that two utterances share identifies neither."""
    if len(set(ids)) == len(ids):
        return ids
    counts = Counter(source_id for row, source_id in enumerate(ids) if row not in left_out)
    if shared := sum(count for source_id, count in counts.items() if source_id and count > 1):
        skipped.append(Skipped("ids", f"{shared:,} that are used more than once (the text is kept)"))
    return [source_id if counts[source_id] == 1 else "" for source_id in ids]


def _without_speakers(name: str, cells: list[str], speakers: list[str], skipped: list[Skipped]) -> list[str]:
    if ":" not in "".join(cells):
        return cells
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
