"""FLExText: the utterances as phrases of glossed words."""

from itertools import groupby
from uuid import NAMESPACE_URL, uuid5

from lxml import etree

from lexicon_app.formats.markup import Element
from lexicon_app.formats.writers.content import Languages, Texts, Utterance
from lexicon_app.formats.writers.output import add, media_url, xml


def write(texts: Texts) -> bytes:
    return xml(document(texts))


def document(texts: Texts) -> Element:
    """No text or phrase carries a GUID, so FLEx has nothing of the user's to match and overwrite."""
    root = etree.Element("document", version="2")
    languages = texts.languages._replace(
        tag=texts.languages.tag or "und", translation_tag=texts.languages.translation_tag or "und"
    )
    for title, utterances in groupby(texts.utterances, lambda utterance: utterance.title or texts.title):
        _text(add(root, "interlinear-text"), Texts(title, languages, list(utterances)))
    return root


def _text(text: Element, texts: Texts) -> None:
    languages = texts.languages
    add_item(text, "title", languages.translation_tag, texts.title)
    paragraphs = add(text, "paragraphs")
    recordings = dict.fromkeys(utterance.recording for utterance in texts.utterances if utterance.recording)
    media = {name: str(uuid5(NAMESPACE_URL, ascii((texts.title, name)))) for name in recordings}
    for utterance in texts.utterances:
        _phrase(add(add(paragraphs, "paragraph"), "phrases"), utterance, languages, media)
    systems = add(text, "languages")
    add(systems, "language", attributes={"lang": languages.tag, "vernacular": "true"})
    others = sorted({tag for utterance in texts.utterances for tag in utterance.other_translations})
    for tag in (tag for tag in (languages.translation_tag, *others) if tag != languages.tag):
        add(systems, "language", attributes={"lang": tag})
    if media:
        files = add(text, "media-files", attributes={"offset-type": "milliseconds"})
        for name, guid in media.items():
            add(files, "media", attributes={"guid": guid, "location": media_url(name)})


def _phrase(parent: Element, utterance: Utterance, languages: Languages, media: dict[str, str]) -> None:
    attributes = {
        "speaker": utterance.speaker,
        "media-file": media.get(utterance.recording, ""),
        "begin-time-offset": "" if utterance.start_ms is None else str(utterance.start_ms),
        "end-time-offset": "" if utterance.end_ms is None else str(utterance.end_ms),
    }
    phrase = add(parent, "phrase", attributes=attributes)
    add_item(phrase, "txt", languages.tag, utterance.typed or utterance.text)
    words = add(phrase, "words")
    for word in utterance.words:
        element = add(words, "word")
        add_item(element, "txt", languages.tag, word.form)
        add_gloss(element, languages.translation_tag, word.gloss, word.confirmed)
    add_item(phrase, "gls", languages.translation_tag, utterance.translation)
    for tag, translation in utterance.other_translations.items():
        add_item(phrase, "gls", tag, translation)
    add_item(
        phrase, "note", languages.translation_tag, utterance.source_id and f"Source: {utterance.source_id}"
    )


def add_gloss(element: Element, language: str, gloss: str, confirmed: bool) -> None:
    add_item(element, "gls", language, gloss, "humanApproved" if confirmed else "guess")


def add_item(parent: Element, kind: str, language: str, text: str, status: str = "") -> None:
    if text:
        add(parent, "item", text, {"type": kind, "lang": language, "analysisStatus": status})
