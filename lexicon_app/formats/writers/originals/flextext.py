"""An uploaded FLExText file, with the site's corrections and glosses."""

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher

import regex
from lxml import etree

from lexicon_app.formats import markup
from lexicon_app.formats.documents import Mapping
from lexicon_app.formats.markup import Element, text_of
from lexicon_app.formats.readers import flextext
from lexicon_app.formats.source import Source, clean
from lexicon_app.formats.writers.flextext import add_gloss, add_item
from lexicon_app.formats.writers.originals.content import Changes, Names, Sentence, Word, records_by_row
from lexicon_app.formats.writers.originals.corrections import corrected
from lexicon_app.formats.writers.originals.trees import (
    media_link,
    remove,
    rewrite,
    screen_comments,
    set_text,
)
from lexicon_app.formats.writers.output import add

_NOTE = "Fieldlex: "
_SPEECH = ("txt", "gls", "lit")
_PUNCTUATION = regex.compile(r"(?<!\S)[^\P{P}'’]+|[^\P{P}'’]+(?!\S)")
_LETTERS = regex.compile(r"[\w'’]*")


class FlexFile:
    def __init__(self, source: Source, mapping: Mapping, language: str) -> None:
        """Glosses are in the language of the translation that was read, or else in `language`."""
        self.records = records_by_row(source, flextext.read(source, mapping), mapping)
        self.root = markup.parse(source, whole=True)
        groups = self.root.iter("phrases")
        self.phrases = [phrase for group in groups for phrase in group.iterchildren("phrase", "word")]
        self.speakers = [clean(phrase.get("speaker", "")) for phrase in self.phrases]
        heard = [*self.speakers, *(record.speaker for record in self.records.values())]
        self.voices = {name: name for name in heard if name}
        self._system = _column(mapping.transcription, "txt:und")[1]
        self._translation = _column(mapping.translation, f"gls:{language or 'und'}")
        self._mapping, self._written = mapping, {self._translation[1]}

    def edited(self, changes: Changes) -> Element:
        names, speakers = changes.names, self.speakers
        for row, sentence in changes.sentences.items():
            phrase = self.phrases[row]
            for role, (read, now) in sentence.corrections.items():
                if role:
                    self._retranslate(phrase, role, read, now)
                else:
                    self._retranscribe(phrase, read, now)
            if sentence.words:
                self._gloss(phrase, sentence)
        withdrawn = [
            phrase
            for row, phrase in enumerate(self.phrases)
            if row in changes.withdrawn
            or (row not in changes.sentences and names.is_withdrawn(speakers[row]))
        ]
        for phrase in withdrawn:
            _withdraw(phrase)
        screen_comments(self.root, names, withdrawing=bool(withdrawn))
        for text in self.root.iterchildren("interlinear-text"):
            with _sparing_flex(text):
                _hide_names(text, names)
            self._declare_language(text)
        return self.root

    def _retranslate(self, phrase: Element, role: int | str, read: str, now: str) -> None:
        column = self._translation
        if isinstance(role, str):
            column = _column(next(iter(self._mapping.tiers_in(role)), None), f"gls:{role}")
        if not _correct_items(phrase, *column, read, now):
            add_item(phrase, *column, now)
            self._written.add(column[1])

    def _retranscribe(self, phrase: Element, read: str, now: str) -> None:
        if _correct_items(phrase, "txt", self._system, read, now):
            read, now = (_PUNCTUATION.sub("", text) for text in (read, now))
        words = {word: form for word in _words(phrase) if (form := self._form(word))}
        if not words:
            return
        forms = [form + _misparsed(word)[1] for word, form in words.items()]
        for word, before, after in zip(words, forms, corrected(forms, read, now), strict=True):
            if before != after:
                self._respell(word, after)

    def _respell(self, word: Element, text: str) -> None:
        mark, letters = _misparsed(word)
        if mark is not None and letters:
            set_text(mark, text_of(mark).removeprefix(letters))
            if not mark.text:
                remove(next(mark.iterancestors()))
        items = word.findall("item[@type='txt']")
        own = next((item for item in items if item.get("lang") == self._system), None)
        if own is None:
            word.insert(0, own := add(word, "item", "", {"type": "txt", "lang": self._system}))
        if items and items[0] is not own:  # another writing system is FLEx's baseline, and sets the words
            set_text(own, text)
        elif text:
            self._divide(word, own, text)
        else:
            remove(word)

    def _divide(self, word: Element, own: Element, text: str) -> None:
        first, *more = text.split()
        set_text(own, first)
        word.attrib.pop("guid", "")  # by which FLEx would put the old word back
        for form in reversed(more):
            word.addnext(new := etree.Element("word"))
            add_item(new, "txt", self._system, form)

    def _form(self, word: Element) -> str:
        items = word.findall("item[@type='txt']")
        own = [item for item in items if item.get("lang") == self._system]
        morphs = word.iterfind("morphemes/morph/item[@type='txt']")
        return text_of((own or items)[0]) if items else "".join(text_of(item).strip("-=*") for item in morphs)

    def _gloss(self, phrase: Element, line: Sentence) -> None:
        """Where the file cuts the sentence otherwise, its words stay and Fieldlex's go into a note."""
        language = self._translation[1]
        for note in phrase.findall("item[@type='note']"):
            if text_of(note).startswith(_NOTE):
                remove(note)
        typed = list(line.typed)
        if not _words(phrase):
            self._add_words(phrase, typed)
        words = [word for word in _words(phrase) if self._form(word)]
        matcher = SequenceMatcher(None, [_key(self._form(word)) for word in words], list(map(_key, typed)))
        pairs = [(a + step, b + step) for a, b, size in matcher.get_matching_blocks() for step in range(size)]
        placed = {ours: words[theirs] for theirs, ours in pairs}
        left = [
            word
            for at, word in enumerate(line.words)
            if not (_put_gloss(placed[at], word, language) if at in placed else _analysed(words, word))
        ]
        if left:
            add_item(phrase, "note", language, _NOTE + " ".join(map(_glossed, line.words)))

    def _add_words(self, phrase: Element, typed: list[str]) -> None:
        baseline = phrase.find("item[@type='txt']")
        if baseline is None or list(map(_key, text_of(baseline).split())) != list(map(_key, typed)):
            return
        if (group := phrase.find("words")) is None:
            baseline.addnext(group := etree.Element("words"))
        for form in _PUNCTUATION.sub("", text_of(baseline)).split():
            add_item(add(group, "word"), "txt", baseline.get("lang", self._system), form)

    def _declare_language(self, text: Element) -> None:
        """FLEx looks up each item's writing system, and makes only those that are declared."""
        if (declared := text.find("languages")) is not None:
            for language in sorted(self._written - {each.get("lang") for each in declared.iter("language")}):
                add(declared, "language", attributes={"lang": language})


def _column(name: str | None, default: str) -> tuple[str, str]:
    kind, _, language = (name or default).split(" + ")[0].partition(":")
    return kind, language


def _words(phrase: Element) -> list[Element]:
    return phrase.findall("words/word")


def _key(form: str) -> str:
    return regex.sub(r"[^\p{L}\p{M}\p{N}]", "", form.casefold())


def _misparsed(word: Element) -> tuple[Element | None, str]:
    """The end of a word that FLEx took for punctuation, such as a glottal stop."""
    following = next(word.itersiblings("word"), None)
    mark = None if following is None else following.find("item[@type='punct']")
    return mark, _LETTERS.findall(text_of(mark))[0]


def _correct_items(phrase: Element, kind: str, language: str, read: str, now: str) -> bool:
    """Whether the phrase has such items. One under the wrong language is known by its text."""
    alike = [item for item in phrase.iterchildren("item") if item.get("type") == kind]
    own = [item for item in alike if item.get("lang") == language]
    stray = [item for item in alike if read and text_of(item) == read]
    if items := list(filter(text_of, own)) or stray[:1] or (own if kind != "txt" else []):
        for item, text in zip(items, corrected(list(map(text_of, items)), read, now), strict=True):
            if text != text_of(item):
                set_text(item, text)
    return bool(items)


def _put_gloss(element: Element, word: Word, language: str) -> bool:
    """False if it would overwrite what the linguist approved in FLEx."""
    if not word.gloss or word.uploaded:
        return True
    glosses = [item for item in element.findall("item[@type='gls']") if item.get("lang") == language]
    if filled := list(filter(text_of, glosses)):
        if not all(item.get("analysisStatus", "").startswith("guess") for item in filled):
            return not word.chosen or word.gloss in map(text_of, filled)
        if not word.confirmed:
            return True
    elif element.find("morphemes/morph") is not None and not word.confirmed:
        return True
    for item in glosses:
        remove(item)
    add_gloss(element, language, word.gloss, word.confirmed)
    return True


def _analysed(words: list[Element], word: Word) -> bool:
    """Then other cuts are no news, unless a person glossed them."""
    return not word.chosen and any(each.find("morphemes/morph") is not None for each in words)


def _glossed(word: Word) -> str:
    return f"{word.form} ‘{word.gloss}{'' if word.confirmed else '?'}’" if word.gloss else word.form


def _withdraw(phrase: Element) -> None:
    """With its paragraph and its text, if it was their last."""
    around = list(phrase.iterancestors("paragraph", "interlinear-text"))
    remove(phrase)
    for element in around:
        if element.find(".//phrases/*") is None:
            remove(element)


@contextmanager
def _sparing_flex(text: Element) -> Iterator[None]:
    """Leaves out what got a pseudonym meanwhile, where merging by the text's GUID would overwrite the name.

    FLEx takes a phrase's speaker, times and recording only if it has a `media-file`. Notes are only added.
    It sets every sentence, from its words if need be, so a text with a pseudonym in one goes as a new text.
    """
    items = [*text.iterchildren("item"), *text.iterfind(".//phrases/*/item")]
    fields = {item: text_of(item) for item in items if item.get("type") not in (*_SPEECH, "note")}
    links = {media: media.get("location") for media in text.iter("media")}
    speakers = {phrase: phrase.get("speaker") for phrase in text.iterfind(".//phrases/*")}
    speech = {item: text_of(item) for item in items if item.get("type") in _SPEECH}
    speech |= {item: text_of(item) for item in text.iterfind(".//words/word/item")}
    yield
    if any(text_of(item) != before for item, before in speech.items()):
        for element in text.iter("interlinear-text", "paragraph", "phrase", "word"):
            element.attrib.pop("guid", "")
    if not text.get("guid"):
        return
    renamed = [media for media, location in links.items() if media.get("location") != location]
    gone = {media.get("guid") for media in renamed}
    for phrase, speaker in speakers.items():
        if phrase.get("speaker") != speaker or phrase.get("media-file") in gone:
            phrase.attrib.pop("media-file", "")
    for element in [*renamed, *(item for item, before in fields.items() if text_of(item) != before)]:
        remove(element)
    for group in text.findall("media-files"):
        if renamed and group.find("media") is None:  # FLEx fails on an empty one
            remove(group)


def _hide_names(text: Element, names: Names) -> None:
    for part in text.iterchildren(etree.Element):
        if part.tag != "paragraphs":
            rewrite(part, names.label if part.get("type", "").startswith("title") else names.prose)
    for media in text.iter("media"):
        if location := media.get("location"):
            media.set("location", media_link(location, names, "file:///"))
    for phrase in text.iterfind(".//phrases/*"):
        if (speaker := clean(phrase.get("speaker", ""))) != names.voice(speaker):
            phrase.set("speaker", names.voice(speaker))
        _hide_first_word(phrase, names)
        for item in phrase.iterchildren("item"):
            if item.get("type") in _SPEECH:
                rewrite(item, names.prefix)
            elif not text_of(item).startswith(_NOTE):
                rewrite(item, names.prose)


def _hide_first_word(phrase: Element, names: Names) -> None:
    """FLEx takes the name in `BM: text` for a word, and the colon for another."""
    words = _words(phrase)
    if len(words) > 2 and text_of(words[1].find("item[@type='punct']")).startswith(":"):
        rewrite(words[0], lambda name: names.prefix(f"{name}: ").removesuffix(": "))
