"""A word list's file without its example sentences, which Fieldlex never reads."""

import csv
import io
import re

from lxml import etree

from lexicon_app.formats.documents import Mapping
from lexicon_app.formats.kinds import kind_of, reader
from lexicon_app.formats.source import Source

_MDF_EXAMPLE = re.compile(r"^[ \t]*\\(x[venrg]|x_\S+|rf)(?=\s).*?(?=^[ \t]*\\|\Z)", re.MULTILINE | re.DOTALL)


def without_examples(source: Source, mapping: Mapping) -> bytes | None:
    """In UTF-8, and a table as CSV. None if it has none but the columns that the `mapping` reads."""
    kind = kind_of(source)
    if kind.title == "LIFT":
        if source.root.find(".//example") is None:
            return None
        etree.strip_elements(source.root, "example")
        return etree.tostring(source.root, encoding="utf-8", xml_declaration=True)
    if kind.title == "MDF":
        text, count = _MDF_EXAMPLE.subn("", source.text)
        return text.encode() if count else None
    columns = read(source).columns if (read := reader(kind, "read_table")) else {}
    examples = {name for name in columns if name.casefold().startswith("example") and any(columns[name])}
    if not (examples := examples.difference(mapping[:3], mapping.kept)):
        return None
    emptied = ([""] * len(cells) if name in examples else cells for name, cells in columns.items())
    csv.writer(table := io.StringIO()).writerows([columns, *zip(*emptied, strict=True)])
    return table.getvalue().encode()
