"""Read transcriptions and translations from any supported file, telling the format from its content."""

from lexicon_app.formats.columns import with_roles
from lexicon_app.formats.documents import Document, Mapping, Preferences, WordListAsText
from lexicon_app.formats.grid import to_document
from lexicon_app.formats.kinds import kind_of, reader
from lexicon_app.formats.readers import parallel
from lexicon_app.formats.source import Source

PROPOSED = Mapping()


def read_texts(
    name: str, data: bytes, mapping: Mapping = PROPOSED, preferences: Preferences | None = None
) -> Document:
    earlier = (preferences and preferences.earlier) or PROPOSED
    source = Source(name, data, mapping.encoding or earlier.encoding, preferences)
    kind = kind_of(source)
    if read := reader(kind, "read"):
        return to_document(source, read(source, mapping), mapping)
    if read_table := reader(kind, "read_table"):
        return to_document(source, with_roles(source, read_table(source), mapping), mapping)
    raise WordListAsText(name, f"this is a word list ({kind.title}), not a text; add it as known words")


def read_parallel(
    first_name: str, first_data: bytes, second_name: str, second_data: bytes, mapping: Mapping = PROPOSED
) -> Document:
    """Read a file of transcriptions and a file of translations, whose lines correspond."""
    first = Source(first_name, first_data, mapping.encoding)
    second = Source(second_name, second_data, mapping.encoding)
    for source in (first, second):
        if (kind := kind_of(source)).module != "delimited":
            raise source.error(f"this is {kind.title}, not a plain file of lines; read it by itself")
    return to_document(first, parallel.read_files(first, second, mapping), mapping)
