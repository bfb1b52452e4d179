"""What the writers share: XML elements, archives, lines and dictionary order."""

import io
import unicodedata
import zipfile
from collections.abc import Iterable
from urllib.parse import quote

from lxml import etree

from lexicon_app.formats.markup import Element
from lexicon_app.formats.source import clean


def add(parent: Element, tag: str, text: str = "", attributes: dict[str, str] | None = None) -> Element:
    """A child element. Empty attributes are left out, and nothing that XML forbids gets in."""
    element = etree.SubElement(parent, tag)
    for name, value in (attributes or {}).items():
        if value := clean(value):
            element.set(name, value)
    element.text = clean(text) or None
    return element


def xml(root: Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def lines(rows: Iterable[str]) -> bytes:
    return "".join(f"{row}\n" for row in rows).encode("utf-8")


def archive(files: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as packed:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)  # undated, so that the same content gives the same bytes
            member.external_attr = 0o644 << 16
            packed.writestr(member, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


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
