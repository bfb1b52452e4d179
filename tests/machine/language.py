"""Tiny texts in a made-up language, with words that give away the text or the voice that they come from."""

from dataclasses import dataclass, field
from uuid import NAMESPACE_OID, uuid5

# Few words, so that what people type often meets what a run found.
WORDS = {
    "makan": "eats",
    "dimakan": "eaten",
    "kucing": "cat",
    "kucingku": "cats",
    "sakit": "sick",
    "sakitku": "hurts",
    "besar": "big",
    "raja": "big",
    "su": "milk",
}
LEMMAS = {"eats": "eat", "eaten": "eat", "cats": "cat", "hurts": "hurt"}
TYPED_FORMS = [*WORDS, "susu", "rumah sakit"]
TYPED_GLOSSES = ["eat", "cat", "Cat", "sick", "hurt", "big", "milk", "large"]
OTHER_TAGS = ["fr", "tpi"]
_LETTERS = "abcdkmrstu"  # none that a change of phonemes touches


def nonce(number, start):
    """A word that is part of no other."""
    return start + "".join(_LETTERS[int(digit)] for digit in f"{number:03}")


def secret_words(name):
    """The form that only this text or voice has, and its translation."""
    stem = name.lower().replace("q", "qq")  # so that the name itself is not in them
    return f"{stem}a", f"{stem}o"


def translation_of(form):
    return WORDS.get(form) or f"{form[:-1]}o"


def in_language(tag, translation):
    return f"{translation} {tag}"


def is_annotated(text):
    """Whether its file also has glosses, and a second translation."""
    return _LETTERS.index(text[-1]) % 2


def flex_id(form):
    return str(uuid5(NAMESPACE_OID, form))


def as_lift(glosses):
    entries = "".join(
        f"""<entry id="{form}" guid="{flex_id(form)}">
        <lexical-unit><form lang="und"><text>{form}</text></form></lexical-unit>
        <sense id="{flex_id(form + gloss)}"><gloss lang="en"><text>{gloss}</text></gloss></sense></entry>"""
        for form, gloss in glosses.items()
    )
    return f'<lift producer="SIL.FLEx" version="0.13">{entries}</lift>'.encode()


@dataclass
class Sentence:
    voice: str
    uploaded: tuple[str, str]
    shown: tuple[str, str]
    words: list[str] | None = None  # as marked, until the transcription changes
    marked: bool = False
    glossed: dict = field(default_factory=dict)  # a person's analysis, by its id -> the word
    exemplifies: set = field(default_factory=set)  # the steps at which it was chosen
    translated: dict = field(default_factory=dict)  # in the site, by language

    def upload_again(self, translation):
        if translation != self.uploaded[1]:
            self.uploaded = (self.uploaded[0], translation)
            self.correct(self.shown[0], translation)

    def correct(self, transcription, translation):
        if transcription != self.shown[0]:
            self.words = None
        self.shown = (transcription, translation)


def new_sentence(dice, text, voice):
    secrets = [secret_words(name)[0] for name in (text, voice) if dice.random() < 0.4]
    forms = dice.sample(list(WORDS), 2) + secrets
    dice.shuffle(forms)
    pair = " ".join(forms), " ".join(map(translation_of, forms))
    return Sentence(voice, pair, pair)


def as_file(text, sentences):
    rows = [("id", "transcription", "translation", "speaker", "gloss", "French")]
    for id, sentence in sentences.items():
        glosses = " ".join(map(translation_of, sentence.uploaded[0].split()))
        rows.append((id, *sentence.uploaded, sentence.voice, glosses, in_language("fr", glosses)))
    return "\n".join("\t".join(row if is_annotated(text) else row[:4]) for row in rows).encode()
