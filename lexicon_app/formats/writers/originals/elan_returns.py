"""Putting back into an ELAN file that was worked on what its export left out for consent."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from copy import deepcopy
from itertools import chain, count

from lxml import etree

from lexicon_app.formats import times
from lexicon_app.formats.markup import Element
from lexicon_app.formats.tiers import Span, Tier
from lexicon_app.formats.writers.originals.content import Changes, Names, Sentence
from lexicon_app.formats.writers.originals.elan import ElanFile, place
from lexicon_app.formats.writers.originals.elan_consent import IDS, KEYS, overlapping, screen

_EDGES = ("TIME_SLOT_REF1", "TIME_SLOT_REF2")
_REFERRED = {key: keys[0] for keys in [*KEYS, IDS] for key in keys}


def name_again(earlier: ElanFile, returned: ElanFile, names: Names) -> bool:
    """What is still as the export hid it gets its wording back. Returns whether there was any.

    The `earlier` file is screened to find out, and is of no use afterwards.
    """
    before = {(element, key): value for element, key, value in _wordings(earlier.root)}
    kinds = {each.get("MEDIA_URL"): each.get("MIME_TYPE") for each in earlier.root.iter("MEDIA_DESCRIPTOR")}
    shown = {
        row: Sentence((), (), {})
        for row, each in earlier.records.items()
        if not names.is_withdrawn(each.speaker)
    }
    changes = Changes(shown, earlier.records.keys() - shown, names, "")
    screen(earlier.root, earlier.grid, earlier.tiers, earlier.annotations, changes, set())
    meant = defaultdict(set)
    for element, key, value in _wordings(earlier.root):
        if (own := before.get((element, key), value)) != value and key != "MIME_TYPE":
            meant[_REFERRED.get(key, key), value].add(own)
    now = list(_wordings(returned.root))
    taken = {(key, value) for _, key, value in now if key in _REFERRED}
    changed = False
    for element, key, value in now:
        own, *others = meant.get((kind := _REFERRED.get(key, key), value), [value])
        if own == value or others or (kind, own) in taken:
            continue
        changed = True
        if key:
            element.set(key, own)
        else:
            element.text = own
        if key == "MEDIA_URL" and (mime := kinds.get(own)):
            element.set("MIME_TYPE", mime)
    return changed


def _wordings(root: Element) -> Iterator[tuple[Element, str, str]]:
    """Attributes, and texts under an empty key. Times hold no names."""
    for element in root.iter(etree.Element):
        if element.tag != "TIME_SLOT":
            yield from (
                (element, key, value) for key, value in [*element.items(), ("", element.text)] if value
            )


def put_back(earlier: ElanFile, returned: ElanFile, voices: Collection[str]) -> bool:
    """The withdrawn `voices`' tiers, and what annotates their sentences. Returns whether there was any."""
    graft = _Graft(earlier, returned)
    rows = [row for row, record in earlier.records.items() if record.speaker in voices]
    units = [earlier.grid.units[row] for row in rows]
    theirs = [span for tier in earlier.tiers if tier.speaker in voices for span in tier.spans if span.text]
    during = overlapping([*theirs, *(unit.span for unit in units)])
    spoken_on = {unit.tier.lineage[-1] for unit in units}
    for tier in sorted(earlier.tiers, key=lambda tier: len(tier.lineage)):
        if tier.speaker in voices:
            graft.add(tier, tier.spans)
        elif not tier.speaker or tier.lineage[-1] in spoken_on:
            graft.add(tier, list(filter(during, tier.spans)))
    graft.order_slots()
    return graft.changed


class _Graft:
    """An annotation keeps its id through an export and through ELAN, though its tier may be renamed."""

    def __init__(self, earlier: ElanFile, returned: ElanFile) -> None:
        self._earlier, self._returned, self._root = earlier, returned, returned.root
        self._present = {each.get("ANNOTATION_ID"): each for each in self._root.iterfind("TIER/ANNOTATION/*")}
        self._order = self._root.find("TIME_ORDER")
        self._tiers: dict[Tier, Element] = {}
        self._slots: dict[str, str] = {}
        taken = {slot.get("TIME_SLOT_ID") for slot in self._root.iter("TIME_SLOT")}
        self._free: Iterator[str] = (id for number in count(1) if (id := f"ts{number}") not in taken)
        self.changed = False

    def add(self, tier: Tier, spans: list[Span]) -> None:
        if not spans or self._order is None:
            return
        target = self._tier(tier)
        there = [
            span for each, element in self._returned.tiers.items() if element is target for span in each.spans
        ]
        occupied = overlapping(there if tier.timed else [])
        for span in spans:
            annotation = deepcopy(self._earlier.annotations[span])
            if (kept := self._present.get(span.id)) is not None:
                if span.text and not "".join(kept.itertext()).strip():  # emptied, since others hung on it
                    kept[:], self.changed = list(annotation), True
            elif not occupied(span) and (not span.parent or span.parent.id in self._present):
                for edge in _EDGES:
                    if slot := annotation.get(edge):
                        annotation.set(edge, self._slots.setdefault(slot, next(self._free)))
                etree.SubElement(target, "ANNOTATION").append(annotation)
                self._present[span.id], self.changed = annotation, True

    def order_slots(self) -> None:
        """A slot with no time stays after the one that it followed."""
        if self._order is None:
            return
        for slot in self._earlier.root.iter("TIME_SLOT"):
            if id := self._slots.get(slot.get("TIME_SLOT_ID", "")):
                etree.SubElement(self._order, "TIME_SLOT", dict(slot.attrib) | {"TIME_SLOT_ID": id})
        last, when = 0, {}
        for slot in self._order:
            time = times.from_text(slot.get("TIME_VALUE"), 1)
            when[slot] = last = last if time is None else time
        self._order[:] = sorted(when, key=when.__getitem__)

    def _tier(self, tier: Tier) -> Element:
        if tier not in self._tiers:
            own = self._earlier.tiers[tier]
            found = (self._present[span.id] for span in tier.spans if span.id in self._present)
            namesakes = (
                each for each in self._root.iterchildren("TIER") if each.get("TIER_ID") == own.get("TIER_ID")
            )
            target = next(chain((next(each.iterancestors("TIER")) for each in found), namesakes), None)
            self._tiers[tier] = self._new_tier(tier, own) if target is None else target
        return self._tiers[tier]

    def _new_tier(self, tier: Tier, own: Element) -> Element:
        above = {"PARENT_REF": self._tier(tier.parent).get("TIER_ID", "")} if tier.parent else {}
        kind = own.get("LINGUISTIC_TYPE_REF")
        if all(each.get("LINGUISTIC_TYPE_ID") != kind for each in self._root.iterchildren("LINGUISTIC_TYPE")):
            for each in self._earlier.root.iterchildren("LINGUISTIC_TYPE"):
                if each.get("LINGUISTIC_TYPE_ID") == kind:
                    place(self._root, "LINGUISTIC_TYPE", **dict(each.items()))
        return place(self._root, "TIER", **dict(own.items()) | above)
