"""Read transcriptions and translations from any supported file, telling the format from its content."""

from lexicon_app.formats.documents import Document, Mapping
from lexicon_app.formats.grid import to_document
from lexicon_app.formats.readers import parallel, table
from lexicon_app.formats.source import Source

PROPOSED = Mapping()


def read_texts(name: str, data: bytes, mapping: Mapping = PROPOSED) -> Document:
    source = Source(name, data, mapping.encoding)
    return to_document(source, table.read(source, mapping), mapping)


def read_parallel(
    first_name: str, first_data: bytes, second_name: str, second_data: bytes, mapping: Mapping = PROPOSED
) -> Document:
    """Read a file of transcriptions and a file of translations, whose lines correspond."""
    first = Source(first_name, first_data, mapping.encoding)
    second = Source(second_name, second_data, mapping.encoding)
    return to_document(first, parallel.read_files(first, second, mapping), mapping)
