"""XML, parsed without expanding an entity or opening anything that the file names."""

import codecs
import re

from lxml import etree

from lexicon_app.formats import limits
from lexicon_app.formats.source import DAMAGED, Source, clean

Element = etree._Element

_PIECE = 1 << 15
_OTHER_ENCODING = re.compile(rb"""\xff\xfe|\xfe\xff|.?\0|\s*<\?xml[^>]*encoding\s*=\s*["'](?!(?i:utf-?8))""")


def parse(source: Source, *, whole: bool = False) -> Element:
    """The root, with namespaces taken off every tag. Only the `whole` tree has the file's comments."""
    if not source.encoding and not _OTHER_ENCODING.match(source.data) and not _is_utf8(source.data):
        source.encoding = "utf-8"  # as it declares, so that its damaged lines are listed
    data = source.text.encode("utf-8", "replace") if source.encoding else source.data
    _check_nodes(source, data)
    parser = etree.XMLParser(
        encoding="utf-8" if source.encoding else None,
        remove_blank_text=_has_only_leaf_text(data),
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=not whole,
        remove_pis=not whole,
    )
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise source.error(_cause(error.msg or ""), f"line {error.lineno or 1}") from None
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise source.error(_cause("entity amplification"))
    if str(root.tag).startswith("{"):
        for element in root.iter("{*}*"):
            element.tag = str(element.tag).rpartition("}")[2].rpartition(":")[2] or "unnamed"
    return root


def _has_only_leaf_text(data: bytes) -> bool:
    """Then the spaces between elements are only indentation, and half of the tree."""
    return b"<ANNOTATION_DOCUMENT" in data[:1000] or (b"<document" in data[:1000] and b"<run" not in data)


def _is_utf8(data: bytes) -> bool:
    pieces = (data[at : at + _PIECE] for at in range(0, len(data), _PIECE))
    return not any(DAMAGED in text for text in codecs.iterdecode(pieces, "utf-8", "replace"))


def _check_nodes(source: Source, data: bytes) -> None:
    """Each takes over 100 bytes of memory. In real files, each has over 10 bytes of name and text."""
    nodes = data.count(b"<") + data.count(b"=")
    if nodes > limits.FREE_EMPTINESS:
        nodes -= data.count(b"</")
    if nodes > limits.MAX_XML_NODES:
        raise source.error(
            f"the file has more than {limits.MAX_XML_NODES:,} XML elements and attributes; split it"
        )
    if nodes > max(limits.FREE_EMPTINESS, len(data) / 10):
        raise source.error(f"the file has {nodes:,} XML elements and attributes, and next to no text")


def _cause(message: str) -> str:
    if "amplification" in message or "entity nesting" in message:
        return "the file declares XML entities, which are never expanded"
    if "depth" in message:
        return f"elements are nested more than {limits.MAX_DEPTH} deep"
    return f"the XML is broken ({clean(re.sub(r', line .*', '', message))})"


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    return clean("".join(element.itertext()) if len(element) else element.text or "")
