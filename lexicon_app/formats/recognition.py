"""Which language a text's translations are in, where that is beyond doubt."""

from collections.abc import Sequence

from induction.lexemes.languages import function_words, recognise_language
from lexicon_app.formats import languages, names
from lexicon_app.formats.choosing import tag_in
from lexicon_app.formats.documents import Document
from lexicon_app.formats.listings import language_of

SAMPLE = 300  # sentences
_WITHOUT_DICTIONARY = {"tpi", "bi", *languages.UNSPACED}
_LEAST_WORDS, _ENOUGH_WORDS = 12, 60  # between them, the commonest words and the dictionary have to agree


def can_recognise(language: str) -> bool:
    return language in _WITHOUT_DICTIONARY or bool(function_words(language))


def recognised(translations: Sequence[str], expected: str = "") -> str:
    """A tag, or nothing. No dictionary is loaded where the commonest words show the `expected` language."""
    filled = [*filter(None, translations)]
    sample = filled[:: len(filled) // SAMPLE + 1]
    seeming = language_of(sample)
    if seeming and (seeming == expected or seeming in _WITHOUT_DICTIONARY):
        return seeming
    words = len(" ".join(sample).split())
    if words > _ENOUGH_WORDS:
        return recognise_language(sample)
    hinted = languages.from_text(sample)[0] if words >= _LEAST_WORDS else ""
    return hinted if hinted and (hinted == expected or hinted == recognise_language(sample)) else ""


def translated_into(document: Document, expected: str = "") -> str:
    """By the text, or where that does not tell, by what the file calls the tier."""
    tier = document.mapping.translation or ""
    found = recognised([record.translation for record in document.records], expected)
    return found or called(tier)


def called(tier: str) -> str:
    """The language that its name gives, if any."""
    return languages.from_tag(tag_in(tier)) or languages.from_name(names.words(tier))
