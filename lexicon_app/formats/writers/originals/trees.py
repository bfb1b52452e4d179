"""Edits to an XML file that leave the rest of it as it was."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from lxml import etree

from lexicon_app.formats.grid import bare_name
from lexicon_app.formats.markup import Element
from lexicon_app.formats.source import clean
from lexicon_app.formats.writers.originals.content import Names


def remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def set_text(element: Element, text: str) -> None:
    element[:] = []
    element.text = clean(text) or None


def rewrite(root: Element, change: Callable[[str], str]) -> None:
    """All the text in an element."""
    for element in root.iter(etree.Element):
        if element.text and element.text.strip():
            element.text = change(element.text)


def screen_comments(root: Element, names: Names, *, withdrawing: bool) -> None:
    """Nothing says whose words an XML comment holds, so none stays in a file that loses a voice."""
    outside = [*root.itersiblings(preceding=True), *root.itersiblings()]
    for comment in [*outside, *root.iter(etree.Comment, etree.ProcessingInstruction)]:
        if withdrawing:
            etree.Element("removed").append(comment)  # `remove` cannot reach those outside the root
        elif (text := names.prose(comment.text or "")) != comment.text:
            comment.text = re.sub("-(?=-|$)", "- ", text)


def media_link(url: str, names: Names, folder: str) -> str:
    """One that names a voice gives way to the recording's public name in `folder`."""
    name = bare_name(url)
    public, path = names.recording(name), unquote(url).removesuffix(name)
    return url if public == name and names.label(path) == path else folder + public


def serialised(root: Element) -> bytes:
    """Indented anew, except where the spaces between elements are text."""
    mixed = [(each, each.text, [child.tail for child in each]) for each in root.iter("item") if len(each)]
    etree.indent(root)
    for element, text, tails in mixed:
        element.text = text
        for child, tail in zip(element, tails, strict=True):
            child.tail = tail
    return etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True) + b"\n"
