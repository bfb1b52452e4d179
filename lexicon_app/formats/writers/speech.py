"""Plain files for speech and translation tools."""

from collections.abc import Sequence

from lexicon_app.formats.source import clean
from lexicon_app.formats.writers.content import Dictionary, Texts, Utterance
from lexicon_app.formats.writers.output import alphabetical, archive, lines, token


def write_words(dictionary: Dictionary) -> bytes:
    return lines(sorted({clean(form) for form in _forms(dictionary)}, key=alphabetical))


def write_kaldi(dictionary: Dictionary) -> bytes:
    """The folder that Kaldi's prepare_lang.sh takes. Words are written as in the ARPA model."""
    entries = {
        (token(form), *map(token, phonemes)) for form, phonemes in _forms(dictionary).items() if phonemes
    }
    phones = {phone for entry in entries for phone in entry[1:]}
    return archive(
        {
            "dict/lexicon.txt": lines(["<unk> SPN", *sorted(map(" ".join, entries))]),
            "dict/nonsilence_phones.txt": lines(sorted(phones - {"SIL", "SPN"})),
            "dict/silence_phones.txt": lines(["SIL", "SPN"]),
            "dict/optional_silence.txt": lines(["SIL"]),
            "dict/extra_questions.txt": b"",
        }
    )


def write_parallel(texts: Texts) -> bytes:
    return lines(
        " ".join([*(token(word.form) for word in utterance.words), "|||", *map(token, utterance.tokens)])
        for utterance in _translated(texts)
    )


def write_pharaoh(texts: Texts) -> bytes:
    return lines(
        " ".join(f"{word}-{position}" for word, position in sorted(utterance.links))
        for utterance in _translated(texts)
    )


def _forms(dictionary: Dictionary) -> dict[str, Sequence[str]]:
    """Each with its phonemes. A spelling checker or a recogniser needs the inflections too."""
    return {
        form: phonemes
        for headword in dictionary.headwords
        for form, phonemes in [(headword.form, headword.phonemes), *headword.other_forms.items()]
    }


def _translated(texts: Texts) -> list[Utterance]:
    """Aligners refuse a line with an empty side."""
    return [utterance for utterance in texts.utterances if utterance.words and utterance.tokens]
