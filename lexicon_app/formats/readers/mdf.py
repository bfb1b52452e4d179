"""Toolbox dictionaries in the Multi-Dictionary Formatter's markers."""

import re
from dataclasses import dataclass, field

from lexicon_app.formats import listings
from lexicon_app.formats.documents import Choice, Mapping
from lexicon_app.formats.languages import from_tag
from lexicon_app.formats.listings import ListedEntry, ListedSense, Listing, Menu
from lexicon_app.formats.markers import Field, fields
from lexicon_app.formats.source import Source

# English, the national language and the regional one: the gloss, the definition and the reversal of each.
_LANGUAGES = {"ge": ("ge", "de", "re"), "gn": ("gn", "dn", "rn"), "gr": ("gr", "dr", "rr")}
_MEANINGS = {marker for markers in _LANGUAGES.values() for marker in markers}
_OTHER_FORMS = re.compile("va|a|pdv|sg|pl|rd|[1-4][sdp]|1[ei]")  # variants, and the paradigm


@dataclass
class _Sense:
    part_of_speech: str | None = None
    meanings: dict[str, list[str]] = field(default_factory=dict)

    def read(self, language: str) -> ListedSense:
        marker = next((marker for marker in _LANGUAGES.get(language, ()) if marker in self.meanings), "")
        values = self.meanings.get(marker, [])
        if marker in _LANGUAGES:
            # MDF joins the words of one gloss by underscores, and parts glosses by semicolons.
            values = _listed(";".join(values).replace("_", " "))
        definition = "; ".join(self.meanings.get(f"d{language[1:]}", ()))
        return ListedSense(values, self.part_of_speech or "", definition=definition)


@dataclass
class _Entry:
    form: str
    spelling: str = ""
    homograph: int = 0
    citations: list[str] = field(default_factory=list)
    variants: list[str] = field(default_factory=list)
    pronunciations: list[str] = field(default_factory=list)
    senses: list[_Sense] = field(default_factory=lambda: [_Sense()])

    def add(self, marker: str, value: str) -> None:
        sense = self.senses[-1]
        if marker in ("sn", "ps") and sense.meanings and (marker == "sn" or sense.part_of_speech is not None):
            self.senses.append(sense := _Sense(sense.part_of_speech))
        if marker == "ps":
            sense.part_of_speech = value
        elif marker in _MEANINGS:
            sense.meanings.setdefault(marker, []).append(value)
        elif marker == "lc":
            self.citations += _listed(value.replace(",", ";"))
        elif _OTHER_FORMS.fullmatch(marker):
            self.variants += _listed(value.replace(",", ";"))
        elif marker == "hm":
            self.homograph = listings.homograph_number(value)
        elif marker == "ph":
            self.pronunciations.append(value.strip("/[]"))
        elif marker == "ort":
            self.spelling = value

    def read(self, language: str) -> ListedEntry:
        forms = [*((form, "") for form in self.citations), (self.form, self.spelling)]
        forms += [(form, "") for form in self.variants]
        forms += [(form, self.form) for form in self.pronunciations if form != self.form]
        senses = [sense for sense in self.senses if sense.meanings] or self.senses[:1]
        return ListedEntry(forms, [sense.read(language) for sense in senses], self.homograph)


def read_listing(source: Source, chosen: Mapping) -> Listing:
    found = fields(source)
    glosses = _gloss_menu(source, found, chosen.translation)
    entries: list[_Entry] = []
    for marker, value, *_ in found:
        if marker == "lx" or (marker == "se" and value):
            entries.append(_Entry(value))
        elif entries and (value or marker == "ps"):
            entries[-1].add(marker, value)
    return Listing([entry.read(glosses.taken) for entry in entries], glosses=glosses)


def _gloss_menu(source: Source, found: list[Field], chosen: str | None) -> Menu:
    """Some keep another language under the English markers, so the text itself has the first say."""
    choices = []
    for name, markers in _LANGUAGES.items():
        if values := [item.value for item in found if item.marker in markers and item.value]:
            language = listings.language_of(values) or ("en" if name == "ge" else "")
            choices.append(Choice(name, len(values), values[:3], language))
    choices.sort(key=lambda choice: -choice.filled)
    english = from_tag(source.preferences.language) == "en"
    candidates = [choice for choice in choices if choice.language or not english]
    return listings.menu(source, choices, chosen, listings.propose_glosses(source, candidates))


def _listed(value: str) -> list[str]:
    return [item for item in map(str.strip, value.split(";")) if item]
