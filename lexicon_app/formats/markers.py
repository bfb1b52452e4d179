"""Standard Format, the backslash markers that Toolbox and Shoebox keep texts and dictionaries in."""

import re
from typing import NamedTuple

from lexicon_app.formats.source import Source, clean

_MARKER = re.compile(r"^[ \t]*\\(\S+)", re.MULTILINE)
# Character styles: |fv{word}, fv:word and |bword|r.
_STYLED = re.compile(r"\|[a-z]{1,3}\{([^{}]*)\}|\bfv:(\S+)|\|[biuv]([^|]*)\|r")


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
            found.append(Field(clean(marker), clean(" ".join(_unstyled(value).split())), line))
        line += value.count("\n")
    return found


def _unstyled(value: str) -> str:
    styled = "|" in value or "fv:" in value
    return _STYLED.sub(lambda match: match[match.lastindex or 0], value) if styled else value
