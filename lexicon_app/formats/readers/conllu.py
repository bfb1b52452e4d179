"""CoNLL-U treebanks. The sentences and their translations are in the comments."""

import re
from itertools import groupby

from lexicon_app.formats import choosing, names
from lexicon_app.formats.documents import Mapping
from lexicon_app.formats.grid import Grid, columns_of
from lexicon_app.formats.source import Source

_COMMENT = re.compile(r"#\s*([^=]{1,40}?)\s*=(.*)")
_TRANSLATION = re.compile(r"(?i)text[_\[ -]\w{2,3}\]?$|transl|english|text_english")


def read(source: Source, mapping: Mapping) -> Grid:
    groups = groupby(enumerate(source.lines, 1), lambda line: bool(line[1].strip()))
    blocks = [list(block) for filled, block in groups if filled]
    columns = columns_of(source, [_cells([line for _, line in block]) for block in blocks])
    ids, speakers = (
        names.find(list(columns), *called) for called in (["sent id"], ["speaker", "speaker id"])
    )
    translation = choosing.best_translation(source, columns, filter(_TRANSLATION.match, columns))
    # The `text` of a spoken treebank is often cut into morphemes.
    text = names.find(list(columns), "phonetic text", "text phon", "text ipa")
    return Grid(
        "CoNLL-U",
        columns,
        lambda row: f"line {blocks[row][0][0]}",
        Mapping(text if text and all(columns[text]) else "text", translation),
        ids=columns.get(ids, []),
        speakers=columns.get(speakers, []),
        bookkeeping=frozenset({ids, speakers}),
    )


def _cells(lines: list[str]) -> dict[str, str]:
    cells = {match[1]: match[2] for line in lines if (match := _COMMENT.match(line))}
    return cells if "text" in cells else cells | {"text": _rebuilt(lines)}


def _rebuilt(lines: list[str]) -> str:
    """A token numbered `1-2` stands for the two words below it."""
    forms, covered = [], 0
    for line in lines:
        if (token := re.match(r"(\d{1,6})(?:-(\d{1,6}))?\t([^\t]*)", line)) and int(token[1]) > covered:
            covered = int(token[2] or token[1])
            forms.append(token[3] + ("" if "SpaceAfter=No" in line else " "))
    return "".join(forms)
