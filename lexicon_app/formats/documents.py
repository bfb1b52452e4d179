"""What every reader hands back."""

from dataclasses import dataclass, field
from typing import NamedTuple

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


class Mapping(NamedTuple):
    """The tiers, markers or columns to read. None asks for a proposal; an empty name means none."""

    transcription: str | None = None
    translation: str | None = None
    spelling: str | None = None
    encoding: str | None = None
    glosses: str | None = None  # as read, None where the file has none


ROLES = Mapping._fields[:3]
SEVERAL = " + "  # between the names of tiers that are read together, such as one for each speaker


class Preferences(NamedTuple):
    """What a project knows that bears on a proposal."""

    language: str = ""  # of its translations, as a tag
    habits: dict[str, dict[str, str]] = {}  # by format and role, tiers that are taken where they fit
    earlier: Mapping | None = None  # how this very file was read before
    most_sentences: int = MAX_ROWS  # so that a vast table is refused before its cells are read


class Choice(NamedTuple):
    """A tier, marker or column that the linguist could pick."""

    name: str
    filled: int
    samples: list[str]
    language: str = ""  # its tag, if it is a translation into a language that is named or recognised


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
