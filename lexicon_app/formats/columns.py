"""What the columns of a table of texts hold besides the text: ids, speakers, times and recordings."""

import re
from itertools import pairwise

from lexicon_app.formats import names, tables, times
from lexicon_app.formats.documents import Mapping, Skipped
from lexicon_app.formats.grid import Grid, bare_name
from lexicon_app.formats.source import Source

FORMS = ("form", "headword", "lexeme", "lemma", "word", "entry", "mot", "palabra", "palavra", "kata", "слово")
GLOSSES = ("gloss", "definition", "meaning", "sens", "significado", "arti", "glose", "glosa")
IDS = ("id", "source id", "utterance id", "utt id", "sentence id", "segment id", "ref", "reference", "key")
_STARTS = ("start", "begin", "onset", "tmin", "xmin", "debut", "inicio")
_ENDS = ("end", "stop", "offset", "tmax", "xmax", "fin")


def with_roles(source: Source, grid: Grid, mapping: Mapping) -> Grid:
    """Take ids, speakers, times and recordings from the columns that are named so."""
    columns = list(grid.columns)
    if mapping.transcription is None and _is_wordlist(grid):
        raise source.error(
            "this is a word list (forms and glosses), not a text; add it as known words, "
            "or choose its transcription column"
        )
    unnamed = _unnamed_times(grid)
    ids = names.find(columns, *IDS) or _unnamed_ids(grid, unnamed)
    speakers = names.find(
        columns, "speaker", "participant", "speaker id", "speaker name", "locuteur", "hablante"
    )
    recordings = names.find(
        columns, "recording", "audio", "audio file", "media", "wav", "sound file", "sound"
    )
    starts, ends = unnamed or (_time_column(columns, *_STARTS), _time_column(columns, *_ENDS))
    grid.ids = grid.columns.get(ids, [])
    if tables.is_headerless(grid) and all(cell == str(row) for row, cell in enumerate(grid.ids, 1)):
        grid.ids = []  # row numbers shift when a row is inserted
    grid.speakers = grid.columns.get(speakers, [])
    grid.recordings = [bare_name(path) for path in grid.columns.get(recordings, [])]
    grid.starts, grid.ends = _times(grid, starts), _times(grid, ends)
    if len(columns) > 1:
        grid.bookkeeping = frozenset({ids, speakers, recordings, starts, ends})
    if primary := names.find(columns, "Primary_Text"):
        translated = names.find(columns, "Translated_Text")
        _part_languages(source, grid, translated, names.find(columns, "Meta_Language_ID"))
        grid.format = "CLDF examples"
        grid.proposed = Mapping(primary, translated if any(grid.columns.get(translated, [])) else None)
    return grid


def _part_languages(source: Source, grid: Grid, translated: str, language: str) -> None:
    """CLDF says row by row which language a translation is in. Each gets a column of its own."""
    said = grid.columns.get(language, [])
    if translated in grid.columns and len(found := dict.fromkeys(filter(None, said))) > 1:
        source.check_size(len(said), len(grid.columns) + len(found))
        rows = list(zip(grid.columns.pop(translated), said, strict=True))
        for id in dict.fromkeys(said):
            grid.columns[f"{translated}:{id}"] = [cell if own == id else "" for cell, own in rows]


def _is_wordlist(grid: Grid) -> bool:
    columns = list(grid.columns)
    if names.find(columns, "transcription", "Primary_Text", "text", "sentence"):
        return False
    forms = names.find(columns, *FORMS)
    glosses = names.find(columns, *GLOSSES)
    return bool(forms and glosses) and not holds_sentences(grid.columns[glosses])


def holds_sentences(translations: list[str]) -> bool:
    sample = [cell for cell in translations[:500] if cell]
    return 2 * sum(len(cell.split()) >= 4 for cell in sample) > len(sample)


def _unnamed_times(grid: Grid) -> tuple[str, str] | None:
    """Two columns of a headerless table that are a start and an end, as Audacity's labels have."""
    if len(grid.columns) < 3 or not tables.is_headerless(grid):
        return None
    for pair in pairwise(grid.columns):
        starts, ends = (grid.columns[name][:200] for name in pair)
        numbering = starts == [str(row) for row in range(1, len(starts) + 1)]
        if not numbering and times.are_ordered(
            *(list(map(times.from_text, cells)) for cells in (starts, ends))
        ):
            return pair
    return None


def _unnamed_ids(grid: Grid, timed: tuple[str, str] | None) -> str:
    """The first column of a headerless table, when it holds labels such as `s12`."""
    if len(grid.columns) < 2 or not tables.is_headerless(grid):
        return ""
    name, cells = next(iter(grid.columns.items()))
    labels = all(re.fullmatch(r"[\w.:-]*\d[a-z]?", cell, re.ASCII) for cell in cells[:200] if cell)
    stems = {re.sub(r"\d+[a-z]?$|\d", "", cell) for cell in cells[:200]}  # tone digits end words too
    return name if labels and name not in (timed or ()) and (len(grid.columns) > 2 or len(stems) == 1) else ""


def _time_column(columns: list[str], *edges: str) -> str:
    units = (
        "ms",
        "time ms",
        "time msec",
        "",
        "time",
        "s",
        "sec",
        "seconds",
        "msec",
        "milliseconds",
        "time s",
        "time ss msec",
        "time hh mm ss ms",
    )
    return names.find(columns, *(f"{edge} {unit}" for unit in units for edge in edges))


def _times(grid: Grid, name: str) -> list[int | None]:
    """Seconds or `h:mm:ss`, unless the column's name says milliseconds."""
    words, cells = names.words(name), grid.columns.get(name, [])
    scale = 1 if words & {"ms", "msec", "milliseconds"} and "ss" not in words else 1000
    found = times.from_column(cells) if tables.is_headerless(grid) else times.in_unit(cells, scale)
    unread = (row for row, time in enumerate(found) if time is None and cells[row])
    grid.skipped += [Skipped(grid.place(row), f"“{name}” is not a time (the text is kept)") for row in unread]
    return found
