"""Texts and word lists of the Pangloss Collection."""

from collections import defaultdict
from itertools import zip_longest

from lexicon_app.formats import listings, times
from lexicon_app.formats.choosing import best_translation
from lexicon_app.formats.documents import Mapping
from lexicon_app.formats.grid import Grid, bare_name, columns_of, fullest
from lexicon_app.formats.languages import from_tag
from lexicon_app.formats.listings import ListedEntry, ListedSense, Listing
from lexicon_app.formats.markup import Element, text_of
from lexicon_app.formats.readers.pangloss_words import LANGUAGE, beneath
from lexicon_app.formats.source import Source, clean


def read(source: Source, mapping: Mapping) -> Grid:
    root = source.root
    if root.tag == "WORDLIST" and mapping.transcription is None:
        raise source.error("this is a word list (Pangloss), not a text; add it as known words")
    return _grid(source, root.findall("W" if root.tag == "WORDLIST" else "S") or [root])


def read_listing(source: Source, chosen: Mapping) -> Listing:
    if source.root.tag != "WORDLIST":
        raise source.error("this is a text (Pangloss), not a word list; add it as a text")
    grid = _grid(source, source.root.findall("W"))
    choices = listings.choices_of(grid.columns)
    written = [choice for choice in choices if choice.name.startswith("FORM")]
    meant = [
        choice._replace(language=from_tag(choice.name.partition(":")[2]))
        for choice in sorted(choices, key=lambda choice: choice.name != grid.proposed.translation)
        if choice.name.startswith("TRANSL")
    ]
    forms = listings.menu(source, written, chosen.transcription or None, grid.proposed.transcription or "")
    glosses = listings.menu(source, meant, chosen.translation, listings.propose_glosses(source, meant))
    rows = zip_longest(grid.columns[forms.taken], grid.columns.get(glosses.taken, []), fillvalue="")
    entries = [ListedEntry([(form, "")], [ListedSense([gloss] if gloss else [])]) for form, gloss in rows]
    return Listing(entries, forms, glosses)


def _grid(source: Source, units: list[Element]) -> Grid:
    columns = columns_of(source, [_cells(unit) for unit in units])
    form = fullest(columns, "FORM:phono") or fullest(columns, "FORM")
    if not form:
        raise source.error("the file has no transcribed sentences")
    spelling = fullest(columns, "FORM:ortho")
    sound = source.root.find("HEADER/SOUNDFILE")
    audio = [dict(found.items()) if (found := unit.find("AUDIO")) is not None else {} for unit in units]
    return Grid(
        "Pangloss",
        columns,
        lambda row: f"line {units[row].sourceline}",
        Mapping(
            form,
            best_translation(source, columns, [name for name in columns if name.startswith("TRANSL")]),
            "" if spelling == form else spelling,
        ),
        ids=[clean(unit.get("id", "")) for unit in units],
        speakers=[clean(unit.get("who", "")) for unit in units],
        starts=[times.from_text(edges.get("start")) for edges in audio],
        ends=[times.from_text(edges.get("end")) for edges in audio],
        recordings=[] if sound is None else [bare_name(sound.get("href", ""))] * len(units),
        annotated=True,
        beneath=lambda _: beneath(source.root, units),
    )


def _cells(unit: Element) -> dict[str, str]:
    cells = _forms(unit)
    for translation in unit.iterchildren("TRANSL"):
        name = _name("TRANSL", translation.get(LANGUAGE) or translation.get("lang"))
        name = f"other {name}" if cells.get(name) else name  # often a literal one
        cells[name] = " ".join(text_of(translation).split())
    return cells


def _forms(unit: Element) -> dict[str, str]:
    """A unit's own forms, or else those of its words or morphemes, joined."""
    own = {
        _name("FORM", form.get("kindOf")): text
        for form in reversed(unit.findall("FORM"))
        if (text := " ".join(text_of(form).split()))
    }
    if own:
        return dict(reversed(own.items()))
    parts = defaultdict(list)
    for part in unit.iterchildren("W", "M"):
        for name, text in _forms(part).items():
            parts[name].append(text)
    return {name: ("" if unit.tag == "W" else " ").join(texts) for name, texts in parts.items()}


def _name(tag: str, kind: str | None) -> str:
    return f"{tag}:{kind}" if kind else tag
