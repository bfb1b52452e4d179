"""Read transcriptions and translations from any supported file, telling the format from its content."""

from lexicon_app.formats import lines, pairing, tables, tier_tables
from lexicon_app.formats.columns import with_roles
from lexicon_app.formats.documents import Document, Mapping, Preferences, WordListAsText
from lexicon_app.formats.grid import Grid, to_document
from lexicon_app.formats.kinds import kind_of, reader
from lexicon_app.formats.readers import delimited, parallel
from lexicon_app.formats.source import Source

PROPOSED = Mapping()


def read_texts(
    name: str, data: bytes, mapping: Mapping = PROPOSED, preferences: Preferences | None = None
) -> Document:
    earlier = (preferences and preferences.earlier) or PROPOSED
    source = Source(name, data, mapping.encoding or earlier.encoding, preferences)
    return to_document(source, read_grid(source, mapping), mapping)


def read_grid(source: Source, mapping: Mapping) -> Grid:
    """With the rows and tiers that a document leaves out."""
    source.tolerant = True
    kind = kind_of(source)
    if read := reader(kind, "read"):
        return read(source, mapping)
    plain = kind.module == "delimited" and mapping.transcription != "column 1"
    if plain and delimited.separator_of(source) in ("", "\t") and (grid := lines.interlinear(source)):
        return grid
    if read_table := reader(kind, "read_table"):
        return _laid_out(source, read_table(source), mapping)
    raise WordListAsText(
        source.name, f"this is a word list ({kind.title}), not a text; add it as known words"
    )


def _laid_out(source: Source, table: Grid, mapping: Mapping) -> Grid:
    if tiers := tier_tables.from_rows(table) or tier_tables.from_columns(with_roles(source, table, mapping)):
        grid = pairing.to_grid(source, "ELAN table", tiers, mapping)
        grid.skipped += table.skipped
        return grid
    if len(table.columns) == 1 and tables.is_headerless(table):
        table.doubts += lines.doubts(*table.columns.values())
    return table


def read_parallel(
    first_name: str, first_data: bytes, second_name: str, second_data: bytes, mapping: Mapping = PROPOSED
) -> Document:
    """Read a file of transcriptions and a file of translations, whose lines correspond."""
    first = Source(first_name, first_data, mapping.encoding)
    second = Source(second_name, second_data, mapping.encoding)
    for source in (first, second):
        source.tolerant = True
        if (kind := kind_of(source)).module != "delimited":
            raise source.error(f"this is {kind.title}, not a plain file of lines; read it by itself")
    grid = parallel.read_files(first, second, mapping)
    grid.skipped += [note._replace(place=f"{second.name}, {note.place}") for note in second.damaged_lines()]
    grid.doubts += [f"{second.name}: {doubt}" for doubt in second.encoding_doubts()]
    return to_document(first, grid, mapping)
