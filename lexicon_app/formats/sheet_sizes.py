"""Refuse a workbook that is small on disk and vast in memory, where calamine fills in every cell."""

import re
from functools import reduce

from lexicon_app.formats import limits, zips
from lexicon_app.formats.source import Source

_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,9})(\d{1,12})""")
_EMPTY_CELL = re.compile(rb"<c [^<>]*/>")  # formatted, as whole columns often are
_EMPTY_ROW = re.compile(rb"<row [^<>]*(?:/>|></row>)")
_STRING_USE = re.compile(rb"""\st=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,9})""")
_STRING_COUNT = re.compile(rb"""uniqueCount\s*=\s*["'](\d{1,30})""")
_ODS_TAG = re.compile(rb"<(?:\w+:)?(?:covered-)?table(-row|-cell|)(\s[^<>]*|/?)>")
_ODS_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated\s*=\s*["'](\d{1,12})""")
_ODS_SPACES = re.compile(rb""":c\s*=\s*["'](\d{1,12})""")


def check_xlsx(source: Source) -> None:
    with zips.opened(source) as archive:
        parts = {member.filename: zips.content(archive, member) for member in archive.infolist()}
    strings = parts.pop("xl/sharedStrings.xml", b"")
    source.check_size(0, 0, max(map(int, _STRING_COUNT.findall(strings)), default=0))
    lengths = list(map(len, re.split(rb"</(?:\w+:)?si>|<(?:\w+:)?si/>", strings)))
    extents, filled, characters = [], 0, 0
    for sheet in (part for part in parts.values() if b"sheetData" in part):
        found = _CELL.findall(_EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", sheet)))
        rows = max((int(row) for _, row in found), default=0)
        extents.append((rows, max(map(_column_number, {letters for letters, _ in found}), default=0)))
        filled += len(found)
        characters += sum(lengths[at] for at in map(int, _STRING_USE.findall(sheet)) if at < len(lengths))
    _check(source, extents, filled, characters)


def check_ods(source: Source) -> None:
    with zips.opened(source) as archive:
        content = zips.content(archive, archive.getinfo("content.xml"))
    extents = [(0, 0)]
    filled = row = column = height = 0
    characters = sum(map(int, _ODS_SPACES.findall(content)))
    for tag in _ODS_TAG.finditer(content):
        count = int(repeats[1]) if (repeats := _ODS_REPEATS.search(tag[2])) else 1
        if not tag[1]:
            extents.append((0, 0))
            row = 0
        elif tag[1] == b"-row":
            row, column, height = row + count, 0, count
        else:
            column += count
            if b"value" in tag[2]:
                extents[-1], filled = (row, max(column, extents[-1][1])), filled + 1
                characters += count * height * (content.find(b"table-cell", tag.end()) - tag.end())
    _check(source, extents, filled, characters)


def _check(source: Source, extents: list[tuple[int, int]], filled: int, characters: int) -> None:
    cells = sum(rows * columns for rows, columns in extents)
    source.check_size(0, 0, cells)
    if cells > max(limits.FREE_EMPTINESS, 10 * filled):
        rows, columns = max(extents, key=lambda extent: extent[0] * extent[1])
        raise source.error(
            f"a cell lies far outside the table, which makes it {rows:,} rows by {columns:,} columns; "
            "press Ctrl+End to find it, and delete its row"
        )
    if characters > limits.MAX_UNPACKED_BYTES:
        raise zips.too_large(source)


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters.upper(), 0)
