"""What the writers share: XML elements, archives, lines and dictionary order."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable
from typing import IO
from urllib.parse import quote

from lxml import etree

from lexicon_app.formats.markup import Element
from lexicon_app.formats.source import clean
from lexicon_app.formats.writers.content import Written


def add(parent: Element, tag: str, text: str = "", attributes: dict[str, str] | None = None) -> Element:
    """A child element. Empty attributes are left out, and nothing that XML forbids gets in."""
    element = etree.SubElement(parent, tag)
    for name, value in attributes.items() if attributes else ():
        if value and (value := clean(value)):
            element.set(name, value)
    if text and (text := clean(text)):
        element.text = text
    return element


def xml(root: Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def lines(rows: Iterable[str]) -> bytes:
    return "".join(f"{row}\n" for row in rows).encode("utf-8")


def archive(files: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    pack(data, files.items())
    return data.getvalue()


def pack(file: IO[bytes], members: Iterable[tuple[str, bytes]]) -> None:
    with zipfile.ZipFile(file, "w") as packed:
        for name, content in members:
            member = zipfile.ZipInfo(name)  # undated, so that the same content gives the same bytes
            member.external_attr = 0o644 << 16
            packed.writestr(member, content, zipfile.ZIP_DEFLATED)


def portable(stem: str) -> str:
    """A name that any system can unzip. Windows keeps some for devices, and ends a path at 260 letters."""
    stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]+', "_", stem).lstrip(".")
    stem = re.sub(r"(?i)^(con|prn|aux|nul|(com|lpt)[0-9¹²³])(?= *(\.|$))", r"\g<0>_", stem)
    return stem.encode()[:150].decode(errors="ignore")


def as_file(written: Written) -> IO[bytes]:
    return io.BytesIO(written) if isinstance(written, bytes) else written


def token(text: str) -> str:
    """One word for tools that split at any space and give `<s>`, `#0` and `|||` meanings of their own."""
    word = "_".join(clean(text).split()).replace("|||", "¦¦¦")
    return f"_{word}" if not word or word[0] == "#" or (word[0] == "<" and word[-1] == ">") else word


def alphabetical(text: str) -> tuple[str, str]:
    """Sorts by letters first, so that tone marks, case and an affix's hyphen do not scatter words."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFD", text.casefold())))
    return letters, text


def media_url(recording: str) -> str:
    """Only the name is known, so the program asks where the recording is."""
    return f"file:///{quote(clean(recording), safe='')}"
