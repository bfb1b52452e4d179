"""LIFT 0.13, the version that FLEx imports. FLEx merges on ids alone, so they are the entries' UUIDs."""

import re
from uuid import uuid5

from lxml import etree

from lexicon_app.formats.markup import Element
from lexicon_app.formats.source import clean
from lexicon_app.formats.writers.content import Dictionary, Headword, Languages, Sense
from lexicon_app.formats.writers.output import add, xml

# FLEx adds any other value to the user's own list of statuses.
_STATUSES = {"confirmed": "Confirmed", "rejected": "Disproved"}


def write(dictionary: Dictionary) -> bytes:
    root = etree.Element("lift", version="0.13", producer="Fieldlex")
    for headword in dictionary.headwords:
        _entry(root, headword, dictionary)
    return xml(root)


def _entry(root: Element, headword: Headword, dictionary: Dictionary) -> None:
    """FLEx sets the homograph number from `order` even where that is missing."""
    languages, flex_id = dictionary.languages, dictionary.flex_ids.get(headword.id, "")
    id = flex_id or str(headword.id)
    entry = add(
        root, "entry", attributes={"id": id, "guid": str(headword.id), "order": str(headword.homonym or "")}
    )
    if not flex_id:
        _head(entry, headword, languages)
    if headword.sound:
        add(add(entry, "pronunciation"), "media", attributes={"href": headword.sound})
    for sense in headword.senses:
        _sense(entry, sense, languages)
    for form in headword.other_forms:
        spelling = dictionary.variant_spellings.get(form, "")
        _other_form(root, Headword(uuid5(headword.id, clean(form)), form, (), (), spelling), id, languages)


def _head(entry: Element, headword: Headword, languages: Languages) -> None:
    unit = add(entry, "lexical-unit")
    _form(unit, languages.tag, headword.form)
    notes = []
    if headword.spelling and headword.spelling_predicted:
        notes.append(f"Predicted spelling: {headword.spelling}")
    elif headword.spelling and (tag := _spelling_tag(languages)):
        _form(unit, tag, headword.spelling)
    elif headword.spelling not in ("", headword.form):
        notes.append(f"Spelling: {headword.spelling}")
    if headword.unchecked_forms:
        notes.append(f"Unchecked forms: {', '.join(headword.unchecked_forms)}")
    if notes:
        _form(add(entry, "note"), languages.translation_tag, ". ".join(notes))


def _other_form(root: Element, variant: Headword, main: str, languages: Languages) -> None:
    """An entry of its own. A <variant> is an allomorph to FLEx, which clears its type at a second import."""
    entry = add(root, "entry", attributes={"id": str(variant.id), "guid": str(variant.id)})
    _head(entry, variant, languages)
    relation = add(entry, "relation", attributes={"type": "_component-lexeme", "ref": main, "order": "0"})
    add(relation, "trait", attributes={"name": "variant-type", "value": "Unspecified Variant"})


def _sense(entry: Element, sense: Sense, languages: Languages) -> None:
    element = add(entry, "sense", attributes={"id": str(sense.id)})
    if sense.part_of_speech:
        add(element, "grammatical-info", attributes={"value": sense.part_of_speech})
    versions = sense.versions(languages)
    for tag, version in versions:
        if version.gloss:
            _form(element, tag, version.gloss, "gloss")
    _forms(element, "definition", {tag: version.definition for tag, version in versions})
    for number, (transcription, *_) in enumerate(sense.examples):
        example = add(element, "example")
        _form(example, languages.tag, transcription)
        translations = {tag: version.examples[number].translation for tag, version in versions}
        _forms(example, "translation", translations, type="Free translation")
    if sense.status:
        add(element, "trait", attributes={"name": "status", "value": _STATUSES.get(sense.status, "Pending")})


def _forms(parent: Element, tag: str, texts: dict[str, str], **attributes: str) -> None:
    """One element with a form in each language that has a text, unless none has."""
    if any(texts.values()):
        element = add(parent, tag, attributes=attributes)
        for language in filter(texts.get, texts):
            _form(element, language, texts[language])


def _form(parent: Element, language: str, text: str, tag: str = "form") -> None:
    add(add(parent, tag, attributes={"lang": language or "und"}), "text", text)


def _spelling_tag(languages: Languages) -> str:
    """A form may occur only once in each writing system. Empty if FLEx is known to have none for it."""
    if languages.spelling_tag not in ("", languages.tag):
        return languages.spelling_tag
    tag = languages.tag or "und"
    if "-fonipa" in tag:
        # FLEx marks IPA as phonetic or phonemic at the end, and keeps an unlisted language's code after -x-.
        plain = re.sub(r"(-x)?-e[tm]ic$", "", tag.replace("-fonipa", ""))
    else:
        plain = f"{tag}-spelling" if "-x-" in tag else f"{tag}-x-spelling"
    return plain if plain in languages.systems or not languages.systems else ""
