"""What the readers of word lists hand back, and which of a list's languages is read."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from lexicon_app.formats import languages
from lexicon_app.formats.documents import Choice, ListedWord
from lexicon_app.formats.source import Source

_SAMPLE = 2000  # glosses
_TELLING = 60  # words; in fewer, an English "die" would pass for German


class ListedSense(NamedTuple):
    glosses: Sequence[str]
    part_of_speech: str = ""
    guid: UUID | None = None
    definition: str = ""
    other_meanings: dict[str, dict[str, str]] = {}  # by language, its gloss and definition
    in_flex: Mapping[str, Sequence[str]] = {}  # by language, read or not: its glosses, or else its definition


class ListedEntry(NamedTuple):
    forms: Sequence[tuple[str, str]]  # each with its spelling; the citation form first
    senses: Sequence[ListedSense]
    homograph: int = 0
    guid: UUID | None = None
    id: str = ""  # by which a LIFT file's relations name it

    @property
    def headword(self) -> str:
        """The citation form, unless it only sets the word in a phrase."""
        return min((form for form, _ in self.forms[:2]), key=lambda form: " " in form, default="")

    @property
    def words(self) -> list[ListedWord]:
        meanings = [(gloss, sense.part_of_speech) for sense in self.senses for gloss in sense.glosses or [""]]
        return [
            ListedWord(form, *meaning, spelling)
            for form, spelling in self.forms
            for meaning in [meaning for meaning in meanings if any(meaning)] or [("", "")]
        ]


class Menu(NamedTuple):
    """The writing systems, markers or columns that could be read for one purpose, and the one that was."""

    taken: str = ""
    choices: Sequence[Choice] = ()


class Listing(NamedTuple):
    entries: list[ListedEntry]
    forms: Menu = Menu()
    glosses: Menu = Menu()
    spellings: Menu = Menu()


def all_glosses(entries: Sequence[ListedEntry]) -> list[str]:
    return [gloss for entry in entries for sense in entry.senses for gloss in sense.glosses]


def choices_of(lines: Mapping[str, list[str]]) -> list[Choice]:
    return [Choice(name, len(cells) - cells.count(""), cells[:3]) for name, cells in lines.items()]


def language_of(glosses: list[str]) -> str:
    """Its tag, where there is enough text to tell."""
    sample = [*filter(None, glosses)][:_SAMPLE]
    return languages.from_text(sample)[0] if len(" ".join(sample).split()) > _TELLING else ""


def menu(source: Source, choices: Sequence[Choice], chosen: str | None, proposed: str) -> Menu:
    names = [choice.name for choice in choices]
    if chosen and chosen not in names:
        raise source.error(f"there is no “{chosen}” to read; choose one of: {', '.join(names)}")
    return Menu(proposed if chosen is None else chosen, choices)


def propose_glosses(source: Source, candidates: Sequence[Choice]) -> str:
    """The first in the project's language, else the first that may be in it. Never one in another."""
    wanted = languages.from_tag(source.preferences.language)
    fitting = [choice for choice in candidates if not wanted or choice.language == wanted]
    fitting += [choice for choice in candidates if not choice.language]
    return fitting[0].name if fitting else ""


def homograph_number(text: str) -> int:
    """A spreadsheet may have made it 2.0."""
    found = re.fullmatch(r"(\d{1,4})(\.0+)?", text)
    return int(found[1]) if found else 0
