"""Tiny texts in a made-up language, with words that give away the text or the voice that they come from."""

from dataclasses import dataclass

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


@dataclass
class Sentence:
    voice: str
    uploaded: tuple[str, str]
    shown: tuple[str, str]
    words: list[str] | None = None  # as marked, until the transcription changes
    marked: bool = False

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


def as_file(sentences):
    rows = [(id, *sentence.uploaded, sentence.voice) for id, sentence in sentences.items()]
    return "\n".join(map("\t".join, [("id", "transcription", "translation", "speaker"), *rows])).encode()
