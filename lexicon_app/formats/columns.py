"""What the columns of a table of texts hold besides the text: ids, speakers, times and recordings."""

import re

from lexicon_app.formats import names, tables, times
from lexicon_app.formats.documents import Mapping
from lexicon_app.formats.grid import Grid, bare_name
from lexicon_app.formats.source import Source

FORMS = ("form", "headword", "lexeme", "lemma", "word", "entry")
GLOSSES = ("gloss", "definition", "meaning")
IDS = ("id", "source id", "utterance id", "utt id", "sentence id", "segment id", "ref", "reference", "key")


def with_roles(source: Source, grid: Grid, mapping: Mapping) -> Grid:
    """Take ids, speakers, times and recordings from the columns that are named so."""
    columns = list(grid.columns)
    if mapping.transcription is None and _is_wordlist(grid):
        raise source.error(
            "this is a word list (forms and glosses), not a text; add it as known words, "
            "or choose its transcription column"
        )
    ids = names.find(columns, *IDS) or _unnamed_ids(grid)
    speakers = names.find(
        columns, "speaker", "participant", "speaker id", "speaker name", "locuteur", "hablante"
    )
    recordings = names.find(
        columns, "recording", "audio", "audio file", "media", "wav", "sound file", "sound"
    )
    starts, ends = _time_column(columns, "start", "begin"), _time_column(columns, "end", "stop")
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
        grid.format = "CLDF examples"
        grid.proposed = Mapping(primary, translated if any(grid.columns.get(translated, [])) else None)
    return grid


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


def _unnamed_ids(grid: Grid) -> str:
    """The first column of a headerless table, when it holds labels such as `s12`."""
    if len(grid.columns) < 2 or not tables.is_headerless(grid):
        return ""
    name, cells = next(iter(grid.columns.items()))
    labels = all(re.fullmatch(r"[\w.:-]*\d[a-z]?", cell, re.ASCII) for cell in cells[:200] if cell)
    stems = {re.sub(r"\d+[a-z]?$|\d", "", cell) for cell in cells[:200]}  # tone digits end words too
    return name if labels and (len(grid.columns) > 2 or len(stems) == 1) else ""


def _time_column(columns: list[str], *edges: str) -> str:
    units = ("ms", "time ms", "time msec", "", "time", "s", "sec", "seconds", "time s", "time ss msec")
    return names.find(columns, *(f"{edge} {unit}" for unit in units for edge in edges))


def _times(grid: Grid, name: str) -> list[int | None]:
    """Seconds or `h:mm:ss`, unless the column's name says milliseconds."""
    words = names.words(name)
    scale = 1 if words & {"ms", "msec"} and "ss" not in words else 1000
    return [times.from_text(cell, scale) for cell in grid.columns.get(name, [])]
