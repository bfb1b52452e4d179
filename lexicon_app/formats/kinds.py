"""Tell a file's format from its content, and keep the registry of readers."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from lexicon_app.formats.source import Source


class Kind(NamedTuple):
    """A module of `readers` has `read` for texts, `read_words` for word lists, `read_table` for both."""

    title: str
    module: str  # imported only when a file needs it
    recognises: Callable[[Source], object]


_XML = re.compile(rb"\s*<(\?xml|!--|!DOCTYPE|(ANNOTATION_DOCUMENT|document|TEXT|WORDLIST|lift|html)[\s>])")
_JSON = re.compile(r'(.*\n){0,2}(\[\s*)?\{\s*"[^"]*"\s*:')
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as XLSX or CSV",
    b"%PDF": "a PDF; export the text from the program that made it",
    b"{\\rtf": "a word processor's document; save it as plain text",
    b"ooBinaryFile": "a binary Praat file; in Praat, choose Save as text file",
    b"RIFF": "a recording, not a text",
    b"fLaC": "a recording, not a text",
    b"ID3\x03": "a recording, not a text",
    b"ID3\x04": "a recording, not a text",
    b"\x1f\x8b": "a compressed file; unpack it first",
}


def _xml(*roots: str) -> Callable[[Source], bool]:
    def recognises(source: Source) -> bool:
        # Without marks and zero bytes, the start reads the same in every Unicode encoding.
        start = source.data[:1000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff")
        return bool(_XML.match(start)) and (not roots or source.root.tag in roots)

    return recognises


def _has_markers(source: Source, marker: str = r"\S+") -> bool:
    lines = [line for line in source.head.split("\n") if line.strip()]
    marked = sum(line.startswith("\\") for line in lines)
    opens = source.head.startswith("\\") or 2 * marked > len(lines)
    return opens and bool(re.search(rf"^\\{marker}(\s|$)", source.head, re.MULTILINE))


def _has_bars(source: Source) -> bool:
    lines = [line for line in source.head.split("\n") if line.strip()]
    # Empty cells of a table with bars for separators also make three in a row, but then there are more.
    return 2 * sum(" |||" in line or ("|||" in line and line.count("|") == 3) for line in lines) > len(lines)


KINDS = [
    Kind("XLSX", "xlsx", lambda source: source.data.startswith(b"PK\x03\x04")),
    Kind("ELAN", "elan", _xml("ANNOTATION_DOCUMENT")),
    Kind("FLExText", "flextext", _xml("document")),
    Kind("Pangloss", "pangloss", _xml("TEXT", "WORDLIST")),
    Kind("LIFT", "lift", _xml("lift")),
    Kind("XML", "", _xml()),
    Kind("TextGrid", "textgrid", lambda source: re.match(r'(File type ?= ?)?"ooTextFile', source.head)),
    Kind("MDF", "mdf", lambda source: _has_markers(source, "lx")),
    Kind("Toolbox", "toolbox", _has_markers),
    Kind("JSON Lines", "json_lines", lambda source: _JSON.match(source.head)),
    Kind("Parallel lines", "parallel", _has_bars),
    Kind("Table", "delimited", lambda source: True),
]


def kind_of(source: Source) -> Kind:
    for start, what in _UNREADABLE.items():
        if source.data.startswith(start):
            raise source.error(f"this is {what}")
    kind = next(kind for kind in KINDS if kind.recognises(source))
    if not kind.module:
        raise source.error(f"this XML (<{source.root.tag!s}>) is not ELAN, FLExText, Pangloss or LIFT")
    return kind


def reader(kind: Kind, function: str) -> Callable | None:
    return getattr(import_module(f"lexicon_app.formats.readers.{kind.module}"), function, None)
