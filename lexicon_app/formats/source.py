"""An uploaded file, as bytes, as text and as XML."""

from functools import cached_property
from typing import TYPE_CHECKING

from induction.composing import nfc
from lexicon_app.formats import limits
from lexicon_app.formats.documents import FormatError, Preferences

if TYPE_CHECKING:
    from lexicon_app.formats.markup import Element

# Unicode, and the code pages in which Toolbox and Excel save. Any other has to be named.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1251", "gb18030"]

_UNPRINTABLE = {
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), *range(0xD800, 0xE000), 0xFEFF, 0xFFFE, 0xFFFF]),
    **dict.fromkeys(map(ord, "\t\n\v\f\r\x85\xa0\u2009\u202f\u2028\u2029"), " "),
}


def clean(text: str) -> str:
    """Trimmed NFC on one line, with nothing in it that XML or a database would refuse."""
    if not text.isprintable():
        text = text.replace("\r\n", "\n").translate(_UNPRINTABLE)
    return nfc(text.strip())


class Source:
    def __init__(
        self, name: str, data: bytes, encoding: str | None = None, preferences: Preferences | None = None
    ) -> None:
        self.name = name
        self.preferences = preferences or Preferences()
        self.data = data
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
        self.encoding = self.encoding or self._detect()
        try:
            text = self.data.decode(self.encoding)
        except UnicodeDecodeError as error:
            line = self.data.count(b"\n", 0, error.start) + 1
            raise self.error(
                f"this is not {self.encoding}; retype the line or choose another encoding", f"line {line}"
            ) from None
        except (LookupError, ValueError):
            raise self.error(f"“{self.encoding}” is not the name of a text encoding") from None
        if text.count("\0", 0, 4096) > max(1, min(len(text), 4096) // 100):
            raise self.error("this is not a text file, or its encoding has to be chosen")
        return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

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
        from charset_normalizer import from_bytes

        # IPA looks like noise to the library, so noise drops no reading, and valid UTF-8 ranks first.
        matches = from_bytes(self.data, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
        if not matches:
            raise self.error(
                "no encoding fits it; if it is text, choose its encoding to see the line at fault"
            )
        best = min(matches, key=lambda match: ("utf_8" not in match.could_be_from_charset, match.chaos))
        return min(best.could_be_from_charset, key=ENCODINGS.index).replace("_", "-")
