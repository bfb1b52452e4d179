"""Standard Format, the backslash markers that Toolbox and Shoebox keep texts and dictionaries in."""

import re
from typing import NamedTuple

from lexicon_app.formats.conventions import unstyled
from lexicon_app.formats.source import Source, clean

_MARKER = re.compile(r"^[ \t]*\\(\S+)", re.MULTILINE)


class Field(NamedTuple):
    marker: str  # without its backslash
    value: str  # with its continuation lines, and without the spaces that align interlinear text
    line: int


def fields(source: Source) -> list[Field]:
    before, *parts = _MARKER.split(source.text)
    line = before.count("\n") + 1
    found = []
    for marker, value in zip(parts[::2], parts[1::2], strict=True):
        if not marker.startswith("_"):
            found.append(Field(clean(marker), clean(" ".join(unstyled(value).split())), line))
        line += value.count("\n")
    return found
