"""LIFT lexicons, as FLEx, WeSay and The Combine write them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from uuid import UUID

from lexicon_app.formats import listings
from lexicon_app.formats.documents import Choice, Mapping
from lexicon_app.formats.languages import from_tag
from lexicon_app.formats.listings import ListedEntry, ListedSense, Listing, Menu
from lexicon_app.formats.markup import Element, text_of
from lexicon_app.formats.source import Source, clean

_GUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\Z", re.IGNORECASE)
_PHONETIC = re.compile("fonipa|phonetic|phonemic", re.IGNORECASE)
_INFLECTED = re.compile("plur|singul|inflect|paradigm", re.IGNORECASE)  # the names of people's own fields


def read_listing(source: Source, chosen: Mapping) -> Listing:
    elements = [entry for entry in source.root.iterchildren("entry") if not entry.get("dateDeleted")]
    forms, spellings = _form_menus(source, elements, chosen)
    meant = _systems(
        part for entry in elements for sense in entry.iter("sense", "subsense") for part in _meanings(sense)
    )
    meant = [system._replace(language=from_tag(system.name)) for system in meant]
    glosses = listings.menu(source, meant, chosen.translation, listings.propose_glosses(source, meant))
    entries = [
        ListedEntry(
            _forms(element, forms.taken, spellings.taken),
            [_sense(sense, glosses.taken) for sense in element.iter("sense", "subsense")],
            listings.homograph_number(element.get("order", "")),
            _guid(element),
            clean(element.get("id", "")),
        )
        for element in elements
    ]
    return Listing(_with_variants(source, elements, entries), forms, glosses, spellings)


def _form_menus(source: Source, entries: list[Element], chosen: Mapping) -> tuple[Menu, Menu]:
    """Of the headwords' own language, IPA is the form and the usual system beside it the spelling."""
    heads = (head for entry in entries for head in entry.iterchildren("lexical-unit", "citation"))
    systems = _systems(form for head in heads for form in head.iterchildren("form"))
    own = [system.name for system in systems if from_tag(system.name) == from_tag(systems[0].name)]
    proposed = min(own, key=lambda name: "fonipa" not in name, default="")
    forms = listings.menu(source, systems, chosen.transcription or None, proposed)
    plain = (name for name in own if name != forms.taken and not _PHONETIC.search(name))
    return forms, listings.menu(source, systems, chosen.spelling, next(plain, ""))


def _texts(elements: Iterable[Element]) -> Iterator[tuple[str, str]]:
    """Each text with its writing system."""
    for element in elements:
        system = clean(element.get("lang", "")) or "und"
        if "audio" not in system and (text := text_of(element.find("text"))):
            yield system, text


def _systems(elements: Iterable[Element]) -> list[Choice]:
    """The fullest first."""
    texts = defaultdict(list)
    for system, text in _texts(elements):
        texts[system].append(text)
    return sorted(listings.choices_of(texts), key=lambda choice: -choice.filled)


def _forms(entry: Element, system: str, spelt: str) -> list[tuple[str, str]]:
    def read(*tags: str) -> list[tuple[str, str]]:
        found = (_form(element, system, spelt) for tag in tags for element in entry.iterchildren(tag))
        return [pair for pair in found if pair[0]]

    heads = read("citation", "lexical-unit")
    head, spelling = heads[0] if heads else ("", "")
    inflected = [
        (form.strip(), "")
        for field in entry.iterchildren("field")
        if _INFLECTED.search(field.get("type", ""))
        for form in re.split("[;,]", dict(_texts(field.iterchildren("form"))).get(system, ""))
    ]
    spoken = [(form.strip("/[]"), spelling or head) for form, _ in read("pronunciation")]
    others = [*read("variant"), *inflected, *(pair for pair in spoken if pair[0] != head)]
    return [*heads, *(pair for pair in others if pair[0])] or [("", "")]


def _form(element: Element, system: str, spelt: str) -> tuple[str, str]:
    """With its spelling. A form that is missing from the chosen system is taken from another."""
    texts = dict(_texts(element.iterchildren("form")))
    if system in texts:
        return texts[system], texts.get(spelt, "")
    return texts.get(spelt) or next(iter(texts.values()), ""), ""


def _meanings(sense: Element) -> list[Element]:
    return [*sense.iterchildren("gloss"), *sense.iterfind("definition/form")]


def _sense(sense: Element, language: str) -> ListedSense:
    """Its glosses in one language, or else its definition in that language."""
    glosses, definitions = (
        [text for system, text in _texts(sense.iterfind(path)) if system == language]
        for path in ("gloss", "definition/form")
    )
    in_flex: dict[str, list[str]] = {}
    for path in ("definition/form", "gloss"):
        found = [(from_tag(system), text) for system, text in _texts(sense.iterfind(path))]
        in_flex |= {tag: [text for its, text in found if its == tag] for tag, _ in found}
    info = sense.find("grammatical-info")
    return ListedSense(
        glosses or definitions[:1],
        "" if info is None else clean(info.get("value", "")),
        _guid(sense) if sense.tag == "sense" else None,  # FLEx finds a subsense only under its own sense
        "; ".join(definitions),
        in_flex=in_flex,
    )


def _guid(element: Element) -> UUID | None:
    """Senses, and entries in older files, have it at the end of their id."""
    found = _GUID.search(element.get("guid") or element.get("id", ""))
    return UUID(found[0]) if found else None


def _with_variants(source: Source, elements: list[Element], entries: list[ListedEntry]) -> list[ListedEntry]:
    """FLEx keeps a variant as an entry with no senses that points to its main entry, or to a sense of it."""
    mains = {
        clean(part.get("id", "")): number
        for number, element in enumerate(elements)
        if entries[number].senses
        for part in (element, *element.iter("sense", "subsense"))
        if part.get("id")
    }
    variants: dict[int, list[tuple[str, str]]] = defaultdict(list)
    kept, count = [], 0
    for number, (element, entry) in enumerate(zip(elements, entries, strict=True)):
        relations = () if entry.senses else element.iterfind("relation/trait[@name='variant-type']/..")
        targets = {mains.get(clean(relation.get("ref", "")), -1) for relation in relations} - {-1}
        source.check_size(count := count + len(targets) * len(entry.forms), 1)
        for target in targets:
            variants[target] += entry.forms
        if not targets:
            kept.append(number)
    return [entries[at]._replace(forms=[*entries[at].forms, *variants[at]]) for at in kept]
