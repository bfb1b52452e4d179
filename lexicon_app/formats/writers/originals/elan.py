"""An uploaded ELAN file, with the site's corrections and Fieldlex's own tiers."""

import re
from collections.abc import Iterator
from itertools import count

from lxml import etree

from lexicon_app.formats import markup
from lexicon_app.formats.documents import Mapping
from lexicon_app.formats.markup import Element
from lexicon_app.formats.readers import elan
from lexicon_app.formats.source import Source
from lexicon_app.formats.tiers import Span, Tier
from lexicon_app.formats.writers.elan import ASSOCIATION, CONSTRAINTS, SUBDIVISION
from lexicon_app.formats.writers.originals import elan_consent
from lexicon_app.formats.writers.originals.content import Changes, Sentence, records_by_row
from lexicon_app.formats.writers.originals.corrections import corrected
from lexicon_app.formats.writers.originals.trees import remove, set_text
from lexicon_app.formats.writers.output import add

MARK = "fieldlex-text"  # a property of the header, which ELAN keeps when it saves
_WORDS, _GLOSS, _GUESS, _TRANSLATION = (
    f"{elan.OWN}{kind}" for kind in ("words", "gloss", "guess", "translation")
)
_ORDER = ["LICENSE", "HEADER", "TIME_ORDER", "TIER", "LINGUISTIC_TYPE", "LOCALE", "LANGUAGE", "CONSTRAINT"]


class ElanFile:
    def __init__(self, source: Source, mapping: Mapping) -> None:
        self.grid = elan.read(source, mapping)
        self.records = records_by_row(source, self.grid, mapping)
        self.voices = elan_consent.voices_in(self.grid, self.records)
        self.root = markup.parse(source, whole=True)
        own = elan.added_tiers(self.root)
        theirs = [tier for tier in self.root.iterchildren("TIER") if tier not in own]
        self.tiers = dict(zip(self.grid.tiers, theirs, strict=True))
        roles: list[int | str] = [0, 1, 2, *self.grid.languages]
        self._lines = {role: line for line, role in enumerate(roles)}
        self.annotations: dict[Span, Element] = {}
        for tier, element in self.tiers.items():
            by_id = {each.get("ANNOTATION_ID"): each for each in element.iterfind("ANNOTATION/*")}
            if len(by_id) < tier.size or None in by_id:
                raise source.error(f"the annotations of “{tier.name}” cannot be told apart")
            self.annotations |= {span: by_id[span.id] for span in tier.spans}

    def edited(self, changes: Changes) -> Element:
        lines = _Lines(self.root)
        for row, sentence in changes.sentences.items():
            self._correct(row, sentence, lines)
            lines.add_words(self.annotations[self.grid.units[row].span], sentence)
        lines.finish(changes.mark)
        elan_consent.screen(self.root, self.grid, self.tiers, self.annotations, changes, lines.added)
        return self.root

    def _correct(self, row: int, sentence: Sentence, lines: "_Lines") -> None:
        unit = self.grid.units[row]
        for role, (read, now) in sentence.corrections.items():
            line = self._lines.get(role)
            if line is None or not (spans := unit.spans[line]):
                self._translate(unit.span, role, now, lines)
                continue
            for span, text in zip(spans, corrected([span.text for span in spans], read, now), strict=True):
                if text != span.text:
                    _set_value(self.annotations[span], text)

    def _translate(self, span: Span, role: int | str, text: str, lines: "_Lines") -> None:
        """On the file's own translation tier, if that hangs from the sentence."""
        annotation = self.annotations[span]
        for tier in self.grid.read[self._lines[role]] if role in self._lines else ():
            if path := self._path(tier, _tier_of(annotation)):
                for step in path:
                    annotation = lines.child(step, annotation)
                _set_value(annotation, text)
                return
        lines.add_own(_TRANSLATION if role == 1 else f"{_TRANSLATION}-{role}", annotation, text)

    def _path(self, tier: Tier, top: Element) -> list[Element]:
        """The tiers that lead down from `top`, unless one of them has times of its own."""
        line = [self.tiers[each] for each in tier.lineage]
        path = line[: line.index(top)] if top in line else []
        symbolic = self.root.xpath("LINGUISTIC_TYPE[starts-with(@CONSTRAINTS, 'Symbolic')]")
        kinds = {kind.get("LINGUISTIC_TYPE_ID") for kind in symbolic}
        return path[::-1] if all(step.get("LINGUISTIC_TYPE_REF") in kinds for step in path) else []


class _Lines:
    """Fieldlex's tiers, in place of any that an earlier export added."""

    def __init__(self, root: Element) -> None:
        self._root = root
        self.added: set[Element] = set()  # annotations
        self._tiers: dict[tuple[str, Element], Element] = {}
        self._children: dict[Element, dict[str | None, Element]] = {}
        self._built_on = _remove_earlier(root)
        self._names = {tier.get("TIER_ID") for tier in root.iterchildren("TIER")}
        ids = (each.get("ANNOTATION_ID", "") for each in root.iterfind("TIER/ANNOTATION/*"))
        self._last = max((int(id[1:]) for id in ids if re.fullmatch("a[0-9]{1,18}", id)), default=0)

    def add_words(self, parent: Element, sentence: Sentence) -> None:
        if _tier_of(parent).get("TIER_ID") in self._built_on:
            return
        previous = ""
        for word in sentence.words:
            annotation = self.add_own(_WORDS, parent, word.form, previous)
            previous = annotation.get("ANNOTATION_ID", "")
            if word.gloss:
                self.add_own(_GLOSS if word.confirmed else _GUESS, annotation, word.gloss)

    def add_own(self, kind: str, parent: Element, text: str, previous: str = "") -> Element:
        key = kind, _tier_of(parent)
        if key not in self._tiers:
            self._tiers[key] = self._new_tier(*key)
        return self._annotate(self._tiers[key], parent, text, previous)

    def child(self, tier: Element, parent: Element) -> Element:
        """Its annotation on that tier, which is made if there is none."""
        if tier not in self._children:
            self._children[tier] = {each.get("ANNOTATION_REF"): each for each in tier.iter("REF_ANNOTATION")}
        found = self._children[tier].get(parent.get("ANNOTATION_ID"))
        return self._annotate(tier, parent, "") if found is None else found

    def finish(self, mark: str) -> None:
        if (header := self._root.find("HEADER")) is None:
            return
        for last in header.iterfind("PROPERTY[@NAME='lastUsedAnnotationId']"):
            said = re.fullmatch(r"\s*[0-9]{1,18}\s*", last.text or "")
            last.text = str(max(self._last, int(said[0]) if said else 0))  # ELAN numbers on from here
        for earlier in header.findall(f"PROPERTY[@NAME='{MARK}']"):
            remove(earlier)
        add(header, "PROPERTY", mark, {"NAME": MARK})

    def _annotate(self, tier: Element, parent: Element, text: str, previous: str = "") -> Element:
        self._last += 1
        links = {"ANNOTATION_REF": parent.get("ANNOTATION_ID", ""), "PREVIOUS_ANNOTATION": previous}
        annotation = add(
            add(tier, "ANNOTATION"), "REF_ANNOTATION", "", {"ANNOTATION_ID": f"a{self._last}", **links}
        )
        add(annotation, "ANNOTATION_VALUE", text)
        self.added.add(annotation)
        return annotation

    def _new_tier(self, kind: str, parent: Element) -> Element:
        above = parent.get("TIER_ID", "")
        # ELAN's tools take what follows the @ for the speaker.
        stem = kind + "".join(above.partition("@")[1:])
        name = next(name for name in _numbered(stem) if name not in self._names)
        self._names.add(name)
        constraint = SUBDIVISION if kind == _WORDS else ASSOCIATION
        self._declare(
            "LINGUISTIC_TYPE", "LINGUISTIC_TYPE_ID", kind, CONSTRAINTS=constraint, TIME_ALIGNABLE="false"
        )
        self._declare("CONSTRAINT", "STEREOTYPE", constraint, DESCRIPTION=CONSTRAINTS[constraint])
        tier = place(self._root, "TIER", TIER_ID=name, LINGUISTIC_TYPE_REF=kind, PARENT_REF=above)
        if participant := parent.get("PARTICIPANT"):
            tier.set("PARTICIPANT", participant)
        return tier

    def _declare(self, tag: str, key: str, name: str, **attributes: str) -> None:
        if all(each.get(key) != name for each in self._root.iterchildren(tag)):
            place(self._root, tag, **{key: name}, **attributes)


def place(root: Element, tag: str, /, **attributes: str) -> Element:
    """Where the schema has it."""
    element = etree.Element(tag, attributes)
    next(root.iterchildren(*_ORDER[: _ORDER.index(tag) + 1], reversed=True)).addnext(element)
    return element


def _remove_earlier(root: Element) -> set[str | None]:
    """A set from which the linguist has hung a tier is theirs now. Returns the parents of those."""
    added = elan.added_tiers(root)
    by_id = {tier.get("TIER_ID"): tier for tier in added}

    def hangs_from(tier: Element) -> str | None:
        for _ in added:
            tier = by_id.get(tier.get("PARENT_REF"), tier)
        return tier.get("PARENT_REF")

    parents = {tier: hangs_from(tier) for tier in added}
    built_on = {parent for tier, parent in parents.items() if not elan.is_own(tier)}
    carrying = {tier.get("PARENT_REF") for tier in added}
    for tier, parent in parents.items():
        kind = tier.get("LINGUISTIC_TYPE_REF", "")
        renewed = kind.startswith(_TRANSLATION) and tier.get("TIER_ID") not in carrying
        if renewed or parent not in built_on:
            remove(tier)
    return built_on


def _numbered(name: str) -> Iterator[str]:
    kind, at, speaker = name.partition("@")
    yield name
    yield from (f"{kind}-{number}{at}{speaker}" for number in count(2))


def _tier_of(annotation: Element) -> Element:
    return next(annotation.iterancestors("TIER"))


def _set_value(annotation: Element, text: str) -> None:
    value = annotation.find("ANNOTATION_VALUE")
    set_text(add(annotation, "ANNOTATION_VALUE") if value is None else value, text)
    annotation.attrib.pop("CVE_REF", "")  # ELAN would show the vocabulary's value
