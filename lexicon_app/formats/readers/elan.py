"""ELAN annotation files (.eaf)."""

from bisect import bisect_right
from collections import defaultdict

from lexicon_app.formats import limits, pairing, times
from lexicon_app.formats.documents import Mapping
from lexicon_app.formats.grid import Grid, bare_name, numbered
from lexicon_app.formats.markup import Element, text_of
from lexicon_app.formats.source import Source, clean
from lexicon_app.formats.tiers import Span, Tier

Slots = dict[str | None, float | None]


def read(source: Source, mapping: Mapping) -> Grid:
    recording, origin = _media(source.root)
    slots: Slots = {}
    for slot in source.root.iterfind("TIME_ORDER/TIME_SLOT"):
        time = times.from_text(slot.get("TIME_VALUE"), 1)
        slots[slot.get("TIME_SLOT_ID")] = None if time is None else time + origin
    elements = _tiers(source)
    for tier in sorted(elements, key=lambda tier: len(tier.lineage)):
        aligned = elements[tier].findall("ANNOTATION/ALIGNABLE_ANNOTATION")
        referring = elements[tier].findall("ANNOTATION/REF_ANNOTATION")
        source.check_size(len(aligned) + len(referring), len(elements))
        tier.timed = not referring
        tier.spans = (
            _referring(source, tier, referring) if referring else _aligned(source, tier, aligned, slots)
        )
    return pairing.to_grid(source, "ELAN", list(elements), mapping, recording)


def _media(root: Element) -> tuple[str, int]:
    """The recording, by preference a sound file, and how far into it the annotations' zero lies."""
    descriptors = root.findall("HEADER/MEDIA_DESCRIPTOR")
    if not descriptors:
        return "", 0
    media = min(descriptors, key=lambda element: not element.get("MIME_TYPE", "").startswith("audio"))
    url = media.get("MEDIA_URL") or media.get("RELATIVE_MEDIA_URL") or ""
    return bare_name(url), times.from_text(media.get("TIME_ORIGIN"), 1) or 0


def _tiers(source: Source) -> dict[Tier, Element]:
    found = source.root.findall("TIER")
    source.check_size(0, len(found))
    labels = numbered(clean(element.get("TIER_ID", "")) or "unnamed" for element in found)
    elements = {
        Tier(
            label, [], clean(element.get("PARTICIPANT", "")), element.get("LINGUISTIC_TYPE_REF", "")
        ): element
        for label, element in zip(labels, found, strict=True)
    }
    by_id = {element.get("TIER_ID", ""): tier for tier, element in elements.items()}
    for tier, element in elements.items():
        parent = by_id.get(element.get("PARENT_REF") or "\0")
        if parent and tier in parent.lineage:
            raise source.error(f"the tier “{tier.name}” is its own parent", f"line {element.sourceline}")
        tier.parent = parent
    if any(len(tier.lineage) > limits.MAX_TIER_DEPTH for tier in elements):
        raise source.error(f"tiers are nested more than {limits.MAX_TIER_DEPTH} deep")
    return elements


def _span(element: Element, start: float, end: float, parent: Span | None = None) -> Span:
    value = element[0] if len(element) else None
    return Span(text_of(value), start, end, clean(element.get("ANNOTATION_ID", "")), parent)


def _aligned(source: Source, tier: Tier, elements: list[Element], slots: Slots) -> list[Span]:
    edges = [(element.get("TIME_SLOT_REF1"), element.get("TIME_SLOT_REF2")) for element in elements]
    for element, edge in zip(elements, edges, strict=True):
        if edge[0] not in slots or edge[1] not in slots:
            raise source.error(
                "an annotation names a time slot that is missing", f"line {element.sourceline}"
            )
    _interpolate(dict(edges), slots)
    spans, latest = [], 0.0
    for element, (first, second) in zip(elements, edges, strict=True):
        start, end = slots[first], slots[second]
        start = latest if start is None else start
        latest = start if end is None else end
        spans.append(_span(element, start, latest))
    spans.sort(key=lambda span: span.start)
    if tier.parent:
        parents = tier.parent.spans
        starts = [parent.start for parent in parents]
        for span in spans:
            middle = (span.start + span.end) / 2
            at = bisect_right(starts, middle) - 1
            span.parent = parents[at] if at >= 0 and middle <= parents[at].end else None
    return spans


def _interpolate(following: dict[str | None, str | None], slots: Slots) -> None:
    """Spread a run of slots with no value evenly between its neighbours, as ELAN shows them."""
    for first in list(following):
        if (start := slots[first]) is None or first not in following:
            continue
        run = [following.pop(first)]
        while slots[run[-1]] is None and run[-1] in following:
            run.append(following.pop(run[-1]))
        if (end := slots[run[-1]]) is not None:
            for step, slot in enumerate(run[:-1], 1):
                slots[slot] = start + (end - start) * step / len(run)


def _referring(source: Source, tier: Tier, elements: list[Element]) -> list[Span]:
    parents = {span.id: span for span in tier.parent.spans} if tier.parent else {}
    children = defaultdict(list)
    for element in elements:
        reference = clean(element.get("ANNOTATION_REF", ""))
        if reference not in parents:
            raise source.error(
                f"an annotation of “{tier.name}” belongs to “{reference}”, which its parent tier lacks",
                f"line {element.sourceline}",
            )
        children[reference].append(element)
    return [
        _span(element, parent.start, parent.end, parent)
        for reference, parent in parents.items()
        for element in _in_order(children.get(reference, []))
    ]


def _in_order(siblings: list[Element]) -> list[Element]:
    """By PREVIOUS_ANNOTATION, or as in the file where that chain is broken."""
    if len(siblings) < 2:
        return siblings
    after = {element.get("PREVIOUS_ANNOTATION"): element for element in siblings}
    ordered, previous = [], None
    while previous in after:
        ordered.append(after.pop(previous))
        previous = ordered[-1].get("ANNOTATION_ID")
    return ordered if len(ordered) == len(siblings) else siblings
