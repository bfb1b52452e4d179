"""What every reader hands back."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lexicon_app.formats.glosses import Glossing
from lexicon_app.formats.limits import MAX_ROWS


class FormatError(ValueError):
    """A file cannot be read. The message names the file, the place and the cause."""

    def __init__(self, file: str, cause: str, place: str = "") -> None:
        super().__init__(f"{file}, {place}: {cause}" if place else f"{file}: {cause}")


class WordListAsText(FormatError):
    """The format holds only word lists."""


class Record(NamedTuple):
    """One utterance as its file has it, in NFC."""

    transcription: str
    translation: str = ""
    source_id: str = ""  # unique within the file, or empty
    speaker: str = ""
    start_ms: int | None = None
    end_ms: int | None = None
    spelling: str = ""  # the same utterance in the practical orthography
    recording: str = ""  # the bare name of the media file; never opened
    other_translations: dict[str, str] = {}  # by language, in the order of their tags; none is empty

    @property
    def wording(self) -> list[Any]:
        """The parts that can be corrected in the site."""
        return [*self[:2], self.other_translations] if self.other_translations else [*self[:2]]

    def worded(self, transcription: str, translation: str, others: dict[str, str] | None = None) -> "Record":
        kept = {tag: text for tag, text in sorted((others or {}).items()) if text}
        return self._replace(transcription=transcription, translation=translation, other_translations=kept)


class Mapping(NamedTuple):
    """The tiers, markers or columns to read. None asks for a proposal; an empty name means none."""

    transcription: str | None = None
    translation: str | None = None
    spelling: str | None = None
    encoding: str | None = None
    glosses: str | None = None  # as read, None where the file has none
    # The language of each further translation. One that is not named is proposed; an empty one is not read.
    languages: dict[str, str] | None = None

    @classmethod
    def from_menus(cls, menus: dict[str, str]) -> "Mapping":
        named = {name.removeprefix(LANGUAGE): tag for name, tag in menus.items() if name.startswith(LANGUAGE)}
        return cls(**{name: menus[name] for name in MENUS if name in menus}, languages=named or None)

    @property
    def menus(self) -> dict[str, str]:
        """As a preview's fields have it."""
        named = {LANGUAGE + name: tag for name, tag in (self.languages or {}).items()}
        return {name: getattr(self, name) or "" for name in MENUS} | named

    @property
    def kept(self) -> dict[str, str]:
        """The further translations that are read, with their languages."""
        return {name: tag for name, tag in (self.languages or {}).items() if tag}

    @property
    def taken(self) -> list[tuple[str, str]]:
        """Each role or further language, with what was read for it."""
        roles = [(role, name) for role in MENUS if (name := getattr(self, role))]
        return roles + sorted((tag, name) for name, tag in self.kept.items())

    def tiers_in(self, language: str) -> list[str]:
        return [name for name, tag in self.kept.items() if tag == language]

    def turned(self, before: str, after: str) -> "Mapping":
        """With the translation in the language `after` as the main one, and the main one kept as `before`."""
        if before == after:
            return self
        taken = self.tiers_in(after)
        others = {name: tag for name, tag in (self.languages or {}).items() if name not in taken}
        others |= dict.fromkeys(self.translation.split(SEVERAL) if self.translation else (), before)
        return self._replace(translation=SEVERAL.join(taken), languages=others or None)


ROLES, MENUS = Mapping._fields[:3], Mapping._fields[:5]
LANGUAGE = "language:"  # before a tier's name, in the name of its field
SEVERAL = " + "  # between the names of tiers that are read together, such as one for each speaker


class Preferences(NamedTuple):
    """What a project knows that bears on a proposal."""

    language: str = ""  # of its translations, as a tag
    habits: dict[str, dict[str, str]] = {}  # by format and role, tiers that are taken where they fit
    earlier: Mapping | None = None  # how this very file was read before
    most_sentences: int = MAX_ROWS  # so that a vast table is refused before its cells are read
    other_languages: tuple[str, ...] = ()  # the project's tags for them
    tier_languages: dict[str, str] = {}  # as an earlier version of the text was read


class Choice(NamedTuple):
    """A tier, marker or column that the linguist could pick."""

    name: str
    filled: int
    samples: list[str]
    language: str = ""  # its tag, if it is a translation into a language that is named or recognised


NOT_CHOSEN = "not chosen"  # the reason beside the tiers that were not read


class Skipped(NamedTuple):
    place: str
    reason: str


@dataclass(frozen=True)
class Document:
    format: str  # its name for people, such as "ELAN"
    mapping: Mapping  # as read; the encoding is empty where the format settles it
    choices: list[Choice]
    records: list[Record]
    skipped: list[Skipped] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # what a person should check before it is used
    glossing: Glossing = field(default_factory=Glossing)


class ListedWord(NamedTuple):
    """One sense of a form, or of one of its variants, in a word list."""

    form: str
    gloss: str = ""
    part_of_speech: str = ""
    spelling: str = ""
