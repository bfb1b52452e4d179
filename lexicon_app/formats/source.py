"""An uploaded file, as bytes, as text and as XML."""

import codecs
import re
from bisect import bisect_left
from functools import cached_property
from typing import TYPE_CHECKING

from induction.composing import nfc
from lexicon_app.formats import limits
from lexicon_app.formats.documents import FormatError, Preferences, Skipped

if TYPE_CHECKING:
    from lexicon_app.formats.markup import Element

# Unicode, and the code pages in which Toolbox and Excel save. Any other has to be named.
ENCODINGS = ["utf-8", "utf-16", "utf-32", "cp1252", "cp1251", "gb18030"]
DAMAGED = "\ufffd"
_ASCII = bytes(range(128))

_UNPRINTABLE = {
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), *range(0xD800, 0xE000), 0xFEFF, 0xFFFE, 0xFFFF]),
    **dict.fromkeys(map(ord, "\t\n\v\f\r\x85\xa0\u2009\u202f\u2028\u2029"), " "),
}


def clean(text: str) -> str:
    """Trimmed NFC on one line, with nothing in it that XML or a database would refuse."""
    if not text.isprintable():
        text = text.replace("\r\n", "\n").translate(_UNPRINTABLE)
    return text.strip() if text.isascii() else nfc(text.strip())


class Source:
    def __init__(
        self, name: str, data: bytes, encoding: str | None = None, preferences: Preferences | None = None
    ) -> None:
        self.name = name
        self.preferences = preferences or Preferences()
        self.data = data
        self.tolerant = False  # its reader reports damaged lines, so they do not stop it
        self.named_encoding = bool(encoding)
        self.encoding = encoding or ""  # filled in once the text has been decoded
        if len(data) > limits.MAX_BYTES:
            raise self.error(f"the file is larger than {limits.MAX_BYTES // limits.MEGABYTE} MB")
        if not data.strip():
            raise self.error("the file is empty")

    def error(self, cause: str, place: str = "") -> FormatError:
        return FormatError(self.name, cause, place)

    def check_size(self, rows: int, columns: int, cells: int = 0) -> None:
        """Refuse a table before it is built, since a short file can describe a vast empty one."""
        for count, limit, unit in [
            (rows, limits.MAX_ROWS, "rows"),
            (columns, limits.MAX_COLUMNS, "columns, markers or tiers"),
            (cells or rows * columns, limits.MAX_CELLS, "cells"),
        ]:
            if count > limit:
                raise self.error(f"the file has more than {limit:,} {unit}; split it into smaller files")

    @cached_property
    def text(self) -> str:
        """The content, with no byte-order mark and with Unix line ends."""
        self.encoding = self.encoding or ("utf-8" if self.data.isascii() else self._detect())
        try:
            text = self.data.decode(self.encoding, "replace")
        except (LookupError, ValueError):
            raise self.error(f"“{self.encoding}” is not the name of a text encoding") from None
        if text.count("\0", 0, 4096) > max(1, min(len(text), 4096) // 100):
            raise self.error("this is not a text file, or its encoding has to be chosen")
        text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        if not self.tolerant and DAMAGED in text:
            line = text.count("\n", 0, text.index(DAMAGED)) + 1
            raise self.error(
                f"this is not {self.encoding}; retype the line, or save as UTF-8", f"line {line}"
            )
        return text

    def line_at(self, offset: int) -> int:
        return bisect_left(self._line_ends, offset) + 1

    @cached_property
    def _line_ends(self) -> list[int]:
        return [match.start() for match in re.finditer("\n", self.text)]

    def damaged_lines(self) -> list[Skipped]:
        if not self.encoding or DAMAGED not in self.text:
            return []
        reason = f"a damaged character, or one that is not {self.encoding}, was read as {DAMAGED}"
        lines = enumerate(self.text.split("\n"), 1)
        return [Skipped(f"line {number}", reason) for number, line in lines if DAMAGED in line]

    def encoding_doubts(self) -> list[str]:
        """One code page looks much like another."""
        if self.named_encoding or not self.encoding or codecs.lookup(self.encoding).name.startswith("utf"):
            return []
        return [
            f"The file is not Unicode, and was read in the code page {self.encoding}. "
            "If its letters look wrong, choose another encoding or save it as UTF-8."
        ]

    @cached_property
    def lines(self) -> list[str]:
        self.check_size(self.text.count("\n"), 1)
        return self.text.split("\n")

    @cached_property
    def head(self) -> str:
        """Enough of the start to tell the format by."""
        return self.text[:20_000].lstrip()

    @cached_property
    def root(self) -> "Element":
        from lexicon_app.formats import markup

        return markup.parse(self)

    def _detect(self) -> str:
        import chardet

        # Given the whole file, the library would rule out UTF-8 for one stray byte anywhere in it.
        sample = self.data
        if not sample.startswith((codecs.BOM_UTF8, codecs.BOM_LE, codecs.BOM_BE, codecs.BOM_UTF32_BE)):
            sample = max(sample.splitlines(keepends=True), key=lambda line: len(line.translate(None, _ASCII)))
        return chardet.detect(sample, include_encodings=ENCODINGS, compat_names=False)["encoding"] or "utf-8"
