"""Toolbox and Shoebox texts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from lexicon_app.formats import names, times
from lexicon_app.formats.documents import Mapping, Skipped
from lexicon_app.formats.glosses import Beneath
from lexicon_app.formats.grid import Grid, bare_name, columns_of
from lexicon_app.formats.markers import Field, fields
from lexicon_app.formats.source import Source

_INTERLINEAR = {"mb", "m", "mr", "ge", "g", "gl", "ps", "p"}
_SPEAKERS = ("ELANParticipant", "EUDICOp", "speaker", "spkr", "spk", "sp", "who")
_RECORDINGS = ("ELANMediaURL", "wav", "sound", "audio", "media")
_TIMES = ("ELANBegin", "ELANEnd", "begin", "start", "end")
_SOUND = re.compile(r"(.+) ([\d.]+) ([\d.]+)")  # a file, then where to start and stop playing it


def read(source: Source, mapping: Mapping) -> Grid:
    found = fields(source)
    if not found:
        raise source.error("there is nothing below the header")
    opener = _opener(found)
    records = list(_records(found, opener))
    outside = Counter(field.marker for field in found) - Counter(
        f.marker for _, record in records for f in record
    )
    columns = columns_of(source, [_cells(record) for _, record in records])
    markers = list(columns)

    def column(*candidates: str) -> list[str]:
        return columns.get(names.find(markers, *candidates), [])

    sounds = [_SOUND.fullmatch(cell) for cell in column(*_RECORDINGS)]
    named = [field.value for field in found if field.marker in _RECORDINGS and field.value]
    recordings = [
        sound[1] if sound else cell for sound, cell in zip(sounds, column(*_RECORDINGS), strict=True)
    ]
    if len(named) == 1 and not any(sounds):  # one recording for the whole file
        recordings = named * len(records)
    starts, ends = ([sound[edge] if sound else "" for sound in sounds] for edge in (2, 3))
    return Grid(
        "Toolbox",
        columns,
        lambda row: f"line {records[row][1][0].line}",
        ids=[_source_id(title, record[0].value) for title, record in records] if not _is_text(opener) else [],
        speakers=column(*_SPEAKERS),
        starts=list(map(times.from_text, column("ELANBegin", "begin", "start") or starts)),
        ends=list(map(times.from_text, column("ELANEnd", "end") or ends)),
        recordings=list(map(bare_name, recordings)),
        bookkeeping=frozenset(
            names.find(markers, name) for name in (*_SPEAKERS, *_RECORDINGS, *_TIMES, "ref")
        ),
        skipped=[
            Skipped(f"\\{marker}", f"outside any record ({n:,})")
            for marker, n in outside.items()
            if marker != "id"
        ],
        annotated=True,
        beneath=lambda _: Beneath(titles=[title for title, _ in records]),
    )


def _is_text(marker: str) -> bool:
    words = names.words(marker)
    return bool(words & names.TRANSCRIPTION) and not words & names.OTHER


def _opener(found: list[Field]) -> str:
    """The marker that starts an utterance: a reference, or else the first one that most utterances have."""
    counts = Counter(field.marker for field in found)
    texts = max((n for marker, n in counts.items() if _is_text(marker)), default=0)
    translations = max(
        (n for marker, n in counts.items() if names.words(marker) & names.TRANSLATION), default=0
    )
    utterances = min(texts, translations) or texts or max(counts.values())
    references = [marker for marker in counts if marker.lower() in ("ref", "rf", "segnum")]
    frequent = [marker for marker, count in counts.items() if count > 0.6 * utterances]
    return next((marker for marker in references if 4 * counts[marker] >= utterances), frequent[0])


def _records(found: list[Field], opener: str) -> Iterator[tuple[str, list[Field]]]:
    """Each utterance's fields, with the id of the text that it is in."""
    markers = {field.marker for field in found}
    closers = {marker for marker in markers if names.words(marker) & names.TRANSLATION}
    # Where the text line itself opens an utterance, a wrapped block repeats it before the translation comes.
    wraps = bool(_is_text(opener) and markers & _INTERLINEAR and closers)
    title, closed = "", True
    record: list[Field] = []
    titles = _titles(found, opener, closers)
    for field in found:
        opens = field.marker == opener and (closed or not wraps)
        if opens or field.line in titles:
            if record:
                yield title, record
            record, closed = [field] if opens else [], not opens
            title = title if opens else field.value
        elif record:
            record.append(field)
            closed = closed or field.marker in closers
    if record:
        yield title, record


def _titles(found: list[Field], opener: str, closers: set[str]) -> set[int]:
    """The lines on which `\\id` starts a text. Some projects also use it as a line within each record."""
    ids, records = (sum(field.marker == marker for field in found) for marker in ("id", opener))
    opened = next(field.line for field in found if field.marker == opener)
    leading = [field.line for field in found if field.marker == "id" and field.line < opened]
    if 2 * ids > records and (not leading or ids > records):
        return set(leading)
    titles, pending, closed = set(leading), 0, False
    for field in found:
        if field.marker == "id" and field.line > opened:
            titles.add(pending := field.line)
        elif field.marker == opener:
            pending, closed = 0, False
        elif field.marker in closers:
            if pending and not closed:  # the record's translation was still to come
                titles.discard(pending)
            closed = True
    return titles


def _cells(record: list[Field]) -> dict[str, str]:
    values = defaultdict(list)
    for field in record:
        values[field.marker].append(field.value)
    return {f"\\{marker}": " ".join(filter(None, parts)) for marker, parts in values.items()}


def _source_id(title: str, reference: str) -> str:
    """References often start again in each text of a file."""
    return reference if not reference or reference.startswith(title) else f"{title} {reference}"
