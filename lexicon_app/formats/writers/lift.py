"""LIFT 0.13, the version that FLEx imports. FLEx merges on ids alone, so they are the entries' UUIDs."""

from lxml import etree

from lexicon_app.formats.markup import Element
from lexicon_app.formats.writers.content import Dictionary, Headword, Languages, Sense
from lexicon_app.formats.writers.output import add, xml

# FLEx adds any other value to the user's own list of statuses.
_STATUSES = {"confirmed": "Confirmed", "rejected": "Disproved"}


def write(dictionary: Dictionary) -> bytes:
    root = etree.Element("lift", version="0.13", producer="Fieldlex")
    for headword in dictionary.headwords:
        _entry(root, headword, dictionary.languages)
    return xml(root)


def _entry(root: Element, headword: Headword, languages: Languages) -> None:
    order = str(headword.homonym or "")
    entry = add(root, "entry", attributes={"id": str(headword.id), "guid": str(headword.id), "order": order})
    unit = add(entry, "lexical-unit")
    _form(unit, languages.tag, headword.form)
    if headword.spelling and headword.spelling_predicted:
        _form(add(entry, "note"), languages.translation_tag, f"Predicted spelling: {headword.spelling}")
    elif headword.spelling:
        _form(unit, _spelling_tag(languages), headword.spelling)
    if headword.sound:
        add(add(entry, "pronunciation"), "media", attributes={"href": headword.sound})
    for sense in headword.senses:
        _sense(entry, sense, languages)


def _sense(entry: Element, sense: Sense, languages: Languages) -> None:
    element = add(entry, "sense", attributes={"id": str(sense.id)})
    if sense.part_of_speech:
        add(element, "grammatical-info", attributes={"value": sense.part_of_speech})
    if sense.gloss:
        _form(element, languages.translation_tag, sense.gloss, "gloss")
    if sense.definition:
        _form(add(element, "definition"), languages.translation_tag, sense.definition)
    for transcription, translation, *_ in sense.examples:
        example = add(element, "example")
        _form(example, languages.tag, transcription)
        if translation:
            free = add(example, "translation", attributes={"type": "Free translation"})
            _form(free, languages.translation_tag, translation)
    add(element, "trait", attributes={"name": "status", "value": _STATUSES.get(sense.status, "Pending")})


def _form(parent: Element, language: str, text: str, tag: str = "form") -> None:
    add(add(parent, tag, attributes={"lang": language or "und"}), "text", text)


def _spelling_tag(languages: Languages) -> str:
    """A form may occur only once in each writing system."""
    if languages.spelling_tag not in ("", languages.tag):
        return languages.spelling_tag
    base, fonipa, _ = (languages.tag or "und").partition("-fonipa")
    return base if fonipa else f"{base}-spelling" if "-x-" in base else f"{base}-x-spelling"
