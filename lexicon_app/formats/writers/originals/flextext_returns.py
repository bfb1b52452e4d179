"""Putting back into a FLExText file that was worked on the phrases that its export left out for consent."""

from collections.abc import Collection, Mapping
from copy import deepcopy

from lxml import etree

from lexicon_app.formats.markup import Element
from lexicon_app.formats.writers.originals.flextext import FlexFile

_TEXT = "interlinear-text"


def put_back(earlier: FlexFile, returned: FlexFile, voices: Collection[str], same: Mapping[int, int]) -> bool:
    """`same` gives the returned row of each earlier one that it still has. Returns whether there was any."""
    spoken = {row for row, record in earlier.records.items() if record.speaker in voices}
    theirs = {
        phrase
        for row, phrase in enumerate(earlier.phrases)
        if row in spoken or (earlier.speakers[row] in voices and row not in same)
    }
    shared = {above for phrase in earlier.phrases if phrase not in theirs for above in phrase.iterancestors()}
    known = {earlier.phrases[old]: returned.phrases[new] for old, new in same.items()}
    for old, new in list(known.items()):
        for above, counterpart in zip(old.iterancestors(), new.iterancestors(), strict=False):
            if above.tag == counterpart.tag:
                known.setdefault(above, counterpart)
    # A paragraph or a text that is all theirs was left out whole.
    parts = dict.fromkeys(
        [each, *(above for above in each.iterancestors("paragraph", _TEXT) if above not in shared)][-1]
        for each in earlier.phrases
        if each in theirs
    )
    media = {each.get("guid"): each for each in earlier.root.iter("media")}
    declared = {each.get("guid") for each in returned.root.iter("media")}
    for part in parts:
        copy = _insert(deepcopy(part), part, known, _holder(part, known, returned.root))
        declared |= {each.get("guid") for each in copy.iter("media")}
        for guid in sorted({each.get("media-file", "") for each in copy.iter()} - declared):
            if guid in media:
                _declare(copy, media[guid])
                declared.add(guid)
    return bool(parts)


def _holder(part: Element, known: dict[Element, Element], root: Element) -> Element:
    """It is made again if it has gone."""
    above = part.getparent()
    if above is None or above.getparent() is None:
        return root
    if above not in known:
        shell = etree.Element(above.tag, {key: value for key, value in above.items() if key != "guid"})
        _insert(shell, above, known, _holder(above, known, root))
    return known[above]


def _insert(new: Element, old: Element, known: dict[Element, Element], parent: Element) -> Element:
    """After what it followed, or else first."""
    tag = str(old.tag)
    before = next((known[each] for each in old.itersiblings(tag, preceding=True) if each in known), None)
    if before is not None:
        before.addnext(new)
    elif (first := parent.find(tag)) is not None:
        first.addprevious(new)
    else:
        parent.append(new)
    known[old] = new
    return new


def _declare(part: Element, media: Element) -> None:
    """The export drops a recording that is named after a voice."""
    for text in [part] if part.tag == _TEXT else part.iterancestors(_TEXT):
        if (group := text.find("media-files")) is None:
            group = etree.SubElement(text, "media-files", dict(next(media.iterancestors()).attrib))
        group.append(deepcopy(media))
