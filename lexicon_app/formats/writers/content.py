"""What the writers are given: a dictionary, or analysed texts."""

from collections.abc import Callable, Mapping, Sequence
from typing import IO, NamedTuple
from uuid import UUID

Written = bytes | IO[bytes]  # a temporary file where recordings could outgrow the memory


class Languages(NamedTuple):
    tag: str = "und"  # BCP 47, of the forms as they are transcribed
    name: str = ""
    translation_tag: str = "en"
    translation_name: str = ""
    spelling_tag: str = ""  # of the practical orthography; derived from `tag` when empty
    systems: Sequence[str] = ()  # the forms' writing systems in FLEx, if they are known
    others: Mapping[str, str] = {}  # the further languages of translation, each with the tag to write


class Example(NamedTuple):
    transcription: str
    translation: str = ""
    spelling: str = ""
    spelling_predicted: bool = False  # for some of its words
    chosen: bool = False  # by a person
    other_translations: Mapping[str, str] = {}  # by language


class Sense(NamedTuple):
    id: UUID  # the same in every export, or FLEx duplicates the sense
    gloss: str  # empty where the texts have no translations
    status: str = ""  # such as "confirmed" or "rejected"
    confidence: float | None = None
    rank: int | None = None
    frequency: float | None = None
    examples: Sequence[Example] = ()
    part_of_speech: str = ""
    definition: str = ""
    other_meanings: Mapping[str, Mapping[str, str]] = {}  # by language, its gloss and definition

    def in_language(self, tag: str) -> "Sense":
        """With its gloss, definition and examples' translations in this further language, and no other."""
        meaning = self.other_meanings.get(tag, {})
        examples = [
            each._replace(translation=each.other_translations.get(tag, ""), other_translations={})
            for each in self.examples
        ]
        return self._replace(
            gloss=meaning.get("gloss", ""),
            definition=meaning.get("definition", ""),
            examples=examples,
            other_meanings={},
        )

    def versions(self, languages: Languages) -> list[tuple[str, "Sense"]]:
        """In each language, with the tag to write. The main one comes first."""
        others = [(written, self.in_language(tag)) for tag, written in languages.others.items()]
        return [(languages.translation_tag, self), *others]


class Headword(NamedTuple):
    id: UUID  # the same in every export, and not that of any sense
    form: str
    phonemes: Sequence[str]
    senses: Sequence[Sense]
    spelling: str = ""
    spelling_predicted: bool = False  # by a model, and not yet checked by anyone
    homonym: int = 0  # from 1 where a form has been split
    stem: str = ""
    other_forms: Mapping[str, Sequence[str]] = {}  # inflections and variants, with their phonemes
    kind: str = ""  # "name" or "loan"
    sound: str = ""  # its recording's name in `Dictionary.sounds`
    unchecked_forms: Sequence[str] = ()  # a model's, where they are kept apart from `other_forms`
    other_spellings: Sequence[str] = ()  # of those `other_forms` that have one


class Wording(NamedTuple):
    """All that a community's dictionary says of its own."""

    tag: str = "en"
    dictionary: str = "Dictionary"
    forward: str = "Words"
    reverse: str = "Meanings"
    search: str = "Search"
    nothing_found: str = "No word was found."
    listen: str = "Listen to the word"
    predicted: str = "The computer guessed this spelling."
    unconfirmed: str = "Speakers have not confirmed this meaning."


class Edition(NamedTuple):
    """How a dictionary is set for its community."""

    wording: Wording = Wording()
    alphabet: str = ""  # as `alphabets.Alphabet` reads it
    fonts: Mapping[int, bytes] = {}  # WOFF2, by weight
    alphabet_shown: bool = False  # on the title page, once a person has vouched for it


class Dictionary(NamedTuple):
    title: str
    languages: Languages
    headwords: Sequence[Headword]
    sounds: Mapping[str, Callable[[], bytes]] = {}  # each gives a WAV file
    edition: Edition = Edition()
    flex_ids: Mapping[UUID, str] = {}  # by GUID, the LIFT ids of the entries that FLEx has
    variant_spellings: Mapping[str, str] = {}  # by form, those that people typed


class Word(NamedTuple):
    phonemes: Sequence[str]
    gloss: str = ""
    confirmed: bool = False  # the gloss is

    @property
    def form(self) -> str:
        return "".join(self.phonemes)


class Utterance(NamedTuple):
    words: Sequence[Word]
    translation: str = ""
    tokens: Sequence[str] = ()  # of the translation, as the links count them
    links: Sequence[tuple[int, int]] = ()  # (word, token), each from 0
    source_id: str = ""
    speaker: str = ""
    start_ms: int | None = None
    end_ms: int | None = None
    recording: str = ""
    typed: str = ""  # the words with their capitals and punctuation, where they had any
    title: str = ""  # of the text that it belongs to
    other_translations: Mapping[str, str] = {}  # by language

    @property
    def text(self) -> str:
        return " ".join(word.form for word in self.words)


class Texts(NamedTuple):
    title: str
    languages: Languages
    utterances: Sequence[Utterance]
