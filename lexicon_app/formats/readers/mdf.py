"""Toolbox dictionaries in the Multi-Dictionary Formatter's markers."""

from collections import Counter
from dataclasses import dataclass, field

from lexicon_app.formats.documents import ListedWord
from lexicon_app.formats.markers import fields
from lexicon_app.formats.source import Source

_GLOSSES = ("ge", "gn", "gr")  # English, national and regional
_MEANINGS = (*_GLOSSES, "de", "dn", "dr", "re", "rn")


@dataclass
class _Sense:
    part_of_speech: str | None = None
    meanings: dict[str, list[str]] = field(default_factory=dict)


@dataclass
class _Entry:
    form: str
    spelling: str = ""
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
        elif marker in ("va", "a", "lc"):
            self.variants += _listed(value.replace(",", ";"))
        elif marker == "ph":
            self.pronunciations.append(value.strip("/[]"))
        elif marker == "ort":
            self.spelling = value


def read_words(source: Source) -> list[ListedWord]:
    found = fields(source)
    counts = Counter(marker for marker, value, _ in found if value)
    order = [max(_GLOSSES, key=counts.__getitem__), *_MEANINGS]
    entries: list[_Entry] = []
    for marker, value, _ in found:
        if marker == "lx" or (marker == "se" and value):
            entries.append(_Entry(value))
        elif entries and (value or marker == "ps"):
            entries[-1].add(marker, value)
    words: list[ListedWord] = []
    for entry in entries:
        forms = [(entry.form, entry.spelling), *((variant, "") for variant in entry.variants)]
        forms += [(form, entry.form) for form in entry.pronunciations if form != entry.form]
        senses = [sense for sense in entry.senses if sense.meanings] or entry.senses[:1]
        meanings = [
            (gloss, sense.part_of_speech or "") for sense in senses for gloss in _glosses(sense, order)
        ]
        source.check_size(len(words) + len(forms) * len(meanings), 1)
        words += [ListedWord(form, *meaning, spelling) for form, spelling in forms for meaning in meanings]
    return words


def _glosses(sense: _Sense, order: list[str]) -> list[str]:
    marker = next((marker for marker in order if marker in sense.meanings), "")
    values = sense.meanings.get(marker, [""])
    if marker not in _GLOSSES:
        return values
    # MDF joins the words of one gloss by underscores, and parts glosses by semicolons.
    return _listed(";".join(values).replace("_", " ")) or [""]


def _listed(value: str) -> list[str]:
    return [item for item in map(str.strip, value.split(";")) if item]
