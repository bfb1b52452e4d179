"""ELAN annotation files (.eaf)."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cached_property
from itertools import chain, islice
from typing import Any

from lxml import etree

from lexicon_app.formats import limits, pairing, times
from lexicon_app.formats.documents import Mapping, Skipped
from lexicon_app.formats.grid import bare_name, numbered
from lexicon_app.formats.markup import Element, text_of
from lexicon_app.formats.proposal import SAMPLE
from lexicon_app.formats.source import Source, clean
from lexicon_app.formats.tiers import Span, Tier

OWN = "fieldlex-"  # begins the type of each tier that an export adds
Slots = dict[str | None, float | None]

_IS_REFERRING = etree.XPath("boolean(ANNOTATION[1]/REF_ANNOTATION)")
_EDGES: Any = [etree.XPath(f"*/*/@TIME_SLOT_REF{edge}", smart_strings=False) for edge in (1, 2)]
_FILLED: Any = etree.XPath("count(*/*/*/text())")
_TEXTS: Any = etree.XPath("*/*/*/text()", smart_strings=False)
_IDS: Any = etree.XPath("*/*/@ANNOTATION_ID", smart_strings=False)
_REFERENCES: Any = etree.XPath("*/*/@ANNOTATION_REF", smart_strings=False)


class _Tier(Tier):
    """Most of a glossed file is words and morphemes, so annotations are made only for tiers that are used."""

    def __init__(self, name: str, element: Element, slots: Slots) -> None:
        super().__init__(
            name, [], clean(element.get("PARTICIPANT", "")), element.get("LINGUISTIC_TYPE_REF", "")
        )
        self.element, self.slots = element, slots
        self.timed = not _IS_REFERRING(element)
        self.language = element.get("LANG_REF", "")
        self.size = len(element)
        self.filled = int(_FILLED(element))
        self.sample = list(filter(None, map(text_of, islice(element.iter("ANNOTATION_VALUE"), SAMPLE))))
        if len(self.sample) < min(self.filled, SAMPLE / 10):
            self.sample = list(filter(None, map(clean, _TEXTS(element))))[:SAMPLE]

    @cached_property
    def spans(self) -> list[Span]:
        return _aligned(self) if self.timed else _referring(self)

    @cached_property
    def ids(self) -> set[str]:
        return set(_IDS(self.element))

    def flaws(self) -> Iterator[Skipped]:
        known: Container[str | None]
        if self.timed:
            links, known = [*chain(*(edges(self.element) for edges in _EDGES))], self.slots
            flaw = "to a missing time slot"
        else:
            links, known = (
                _REFERENCES(self.element),
                self.parent.ids if isinstance(self.parent, _Tier) else (),
            )
            flaw = "to an annotation that its parent tier lacks"
        broken = len(links) - sum(map(known.__contains__, links))
        if broken:
            yield Skipped(self.name, f"a faulty tier: {broken:,} of its links lead {flaw}")


def read(source: Source, mapping: Mapping) -> pairing.TierGrid:
    recording, origin = _media(source.root)
    slots: Slots = {}
    for slot in chain(*source.root.iterchildren("TIME_ORDER")):
        time = times.from_text(slot.get("TIME_VALUE"), 1)
        slots[slot.get("TIME_SLOT_ID")] = None if time is None else time + origin
    tiers = _tiers(source, slots)
    flaws = [flaw for tier in tiers for flaw in tier.flaws()]
    grid = pairing.to_grid(source, "ELAN", list(tiers), mapping, recording)
    grid.skipped += flaws
    if own := sorted(
        clean(tier.get("TIER_ID", "")) for tier in filter(is_own, source.root.iterchildren("TIER"))
    ):
        reason = "Fieldlex's own tiers, which its next export writes anew: change their glosses in Fieldlex"
        grid.skipped.append(Skipped(", ".join(own), reason))
    return grid


def _media(root: Element) -> tuple[str, int]:
    """The recording, by preference a sound file, and how far into it the annotations' zero lies."""
    descriptors = root.findall("HEADER/MEDIA_DESCRIPTOR")
    if not descriptors:
        return "", 0
    media = min(descriptors, key=lambda element: not element.get("MIME_TYPE", "").startswith("audio"))
    url = media.get("MEDIA_URL") or media.get("RELATIVE_MEDIA_URL") or ""
    return bare_name(url), times.from_text(media.get("TIME_ORIGIN"), 1) or 0


def is_own(tier: Element) -> bool:
    return tier.get("LINGUISTIC_TYPE_REF", "").startswith(OWN)


def added_tiers(root: Element) -> set[Element]:
    """An export's tiers, and any that hang from them. They are not the linguist's text, and are not read."""
    tiers = root.findall("TIER")
    added = set(filter(is_own, tiers))
    for _ in range(limits.MAX_TIER_DEPTH if added else 0):
        ids = {tier.get("TIER_ID", "") for tier in added}
        added |= {tier for tier in tiers if tier.get("PARENT_REF") in ids}
    return added


def _tiers(source: Source, slots: Slots) -> list[_Tier]:
    added = added_tiers(source.root)
    found = [tier for tier in source.root.iterchildren("TIER") if tier not in added]
    source.check_size(max(map(len, found), default=0), len(found), cells=1)
    labels = numbered(clean(element.get("TIER_ID", "")) or "unnamed" for element in found)
    tiers = [_Tier(label, element, slots) for label, element in zip(labels, found, strict=True)]
    by_id = {tier.element.get("TIER_ID", ""): tier for tier in tiers}
    for tier in tiers:
        if parent := by_id.get(tier.element.get("PARENT_REF") or "\0"):
            if tier in parent.lineage:
                raise source.error(
                    f"the tier “{tier.name}” is its own parent", f"line {tier.element.sourceline}"
                )
            tier.parent, parent.has_children = parent, True
    if any(len(tier.lineage) > limits.MAX_TIER_DEPTH for tier in tiers):
        raise source.error(f"tiers are nested more than {limits.MAX_TIER_DEPTH} deep")
    return tiers


def _edges(element: Element) -> tuple[str | None, str | None]:
    return element.get("TIME_SLOT_REF1"), element.get("TIME_SLOT_REF2")


def _span(element: Element, start: float, end: float, parent: Span | None = None) -> Span:
    value = element[0] if len(element) else None
    return Span(text_of(value), start, end, element.get("ANNOTATION_ID", ""), parent)


def _aligned(tier: _Tier) -> list[Span]:
    elements, slots = list(tier.element.iter("ALIGNABLE_ANNOTATION")), tier.slots
    edges = list(map(_edges, elements))
    parents = tier.parent.spans if tier.parent else []  # first, since they settle slots that have no value
    slots.update(dict.fromkeys({*chain(*edges)} - slots.keys()))
    _interpolate(dict(edges), slots)
    spans, latest = [], 0.0
    for element, (first, second) in zip(elements, edges, strict=True):
        start, end = slots[first], slots[second]
        start = latest if start is None else start
        latest = start if end is None else end
        spans.append(_span(element, start, latest))
    spans.sort(key=lambda span: span.start)
    if parents:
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


def _referring(tier: _Tier) -> list[Span]:
    parents = {span.id: span for span in tier.parent.spans} if tier.parent else {}
    references = _REFERENCES(tier.element)
    if len(set(references)) == len(references) == tier.size:  # one to a parent, as translations are
        pairs = zip(tier.element.iter("REF_ANNOTATION"), map(parents.get, references), strict=False)
        spans = [_span(element, parent.start, parent.end, parent) for element, parent in pairs if parent]
        by_parent = {span.parent: span for span in spans}
        return [by_parent[parent] for parent in parents.values() if parent in by_parent]
    children = defaultdict(list)
    for element in tier.element.iter("REF_ANNOTATION"):
        children[element.get("ANNOTATION_REF", "")].append(element)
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
