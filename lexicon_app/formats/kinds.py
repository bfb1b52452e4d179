"""Tell a file's format from its content, and keep the registry of readers."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from lexicon_app.formats import foreign, zips
from lexicon_app.formats.source import Source


class Kind(NamedTuple):
    """A module of `readers` has `read` for texts, `read_listing` for word lists, `read_table` for both."""

    title: str
    module: str  # imported only when a file needs it
    recognises: Callable[[Source], object]


_XML = re.compile(
    rb"\s*<(\?xml|!--|!DOCTYPE|(ANNOTATION_DOCUMENT|document|TEXT|WORDLIST|lift|TEI|Trans)[\s>])"
)
_JSON = re.compile(r'(.*\n){0,2}(\[\s*)?\{\s*"[^"]*"\s*:')
_CONLLU = re.compile(r"^1(-\d+)?(\t[^\t\n]+){5}\t(\d+|_)(\t[^\t\n]+){3}$", re.MULTILINE)
_SUBTITLES = re.compile(r"WEBVTT|(.*\n){0,4} *[\d:]+[.,]\d+ *--> *\d")
_CHAT = re.compile(r"@(UTF8|Begin|Font|PID|Window|Languages)\b|\*\w{1,8}:\t.*\n[*%]\w+:\t")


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
    Kind("a workbook", "workbook", zips.workbook_format),
    Kind("a workbook", "workbook", lambda source: source.data.startswith(b"\xd0\xcf\x11\xe0")),
    Kind("ELAN", "elan", _xml("ANNOTATION_DOCUMENT")),
    Kind("FLExText", "flextext", _xml("document")),
    Kind("Pangloss", "pangloss", _xml("TEXT", "WORDLIST")),
    Kind("LIFT", "lift", _xml("lift")),
]
TEXT_KINDS = [  # told from the decoded text
    Kind("CHAT", "chat", lambda source: _CHAT.match(source.head)),
    Kind("CoNLL-U", "conllu", lambda source: source.head[:1] in "#1" and _CONLLU.search(source.head)),
    Kind("subtitles", "subtitles", lambda source: _SUBTITLES.match(source.head)),
    Kind("TextGrid", "textgrid", lambda source: re.match(r'(File type ?= ?)?"ooTextFile', source.head)),
    Kind("MDF", "mdf", lambda source: _has_markers(source, "lx")),
    Kind("Toolbox", "toolbox", _has_markers),
    Kind("JSON Lines", "json_lines", lambda source: _JSON.match(source.head)),
    Kind("Parallel lines", "parallel", _has_bars),
    Kind("Table", "delimited", lambda source: True),
]


def kind_of(source: Source) -> Kind:
    foreign.refuse_binary(source)
    if kind := next((kind for kind in KINDS if kind.recognises(source)), None):
        return kind
    if zips.is_zip(source.data):
        raise source.error("this is a zip of several files; unpack it")
    if _xml()(source):
        foreign.refuse_xml(source)
    foreign.refuse_text(source)
    return next(kind for kind in TEXT_KINDS if kind.recognises(source))


def reader(kind: Kind, function: str) -> Callable | None:
    return getattr(import_module(f"lexicon_app.formats.readers.{kind.module}"), function, None)
