"""The community's dictionary as one HTML file: for paper, or with search and sound for a phone."""

import html
from base64 import b64encode
from collections import defaultdict
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from lexicon_app.formats import audio
from lexicon_app.formats.source import clean
from lexicon_app.formats.writers.alphabets import Alphabet, proposed_alphabet
from lexicon_app.formats.writers.content import Dictionary, Example, Headword, Sense

_GUESSED = '<sup class="mark">†</sup>'
_DOUBTED = '<span class="mark">&nbsp;(?)</span>'


class _Paragraph(NamedTuple):
    head: str
    markup: str
    findable: list[str]  # the words and meanings by which a search finds it


def write(dictionary: Dictionary) -> bytes:
    return _Book(dictionary, phone=False).page()


def write_for_phones(dictionary: Dictionary) -> bytes:
    return _Book(dictionary, phone=True).page()


class _Book:
    def __init__(self, dictionary: Dictionary, *, phone: bool) -> None:
        self.dictionary, self.phone, self.wording = dictionary, phone, dictionary.edition.wording
        heads = map(_shown, dictionary.headwords)
        self.alphabet = Alphabet(dictionary.edition.alphabet or proposed_alphabet(heads))
        self.words = sorted(
            dictionary.headwords, key=lambda word: (self.alphabet.key(_shown(word)), word.homonym)
        )
        spelt = sum(bool(word.spelling) for word in self.words)
        self.spelt, self.mostly_spelt = spelt > 0, 2 * spelt >= len(self.words)

    def page(self) -> bytes:
        wording, title, spelt = self.wording, _text(self.dictionary.title), self.spelt
        # IPA has no capitals.
        body = self._part("forward", wording.forward, [*map(self._entry, self.words)], self.alphabet, spelt)
        body += self._reverse_index()
        alphabet = self.dictionary.edition.alphabet if self.dictionary.edition.alphabet_shown else ""
        notes = {_GUESSED: wording.predicted, _DOUBTED: wording.unconfirmed}
        legend = "".join(f"<p>{mark} {_text(note)}</p>" for mark, note in notes.items() if mark in body)
        return (
            f'<!DOCTYPE html>\n<html lang="{_text(wording.tag)}"><head><meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{title}</title>\n<style>{self._style()}</style></head>\n"
            f'<body><header><h1 dir="auto">{title}</h1><p class="subtitle">{_text(wording.dictionary)}</p>\n'
            f'<p class="alphabet" dir="auto">{_text(alphabet)}</p>'
            f'<div class="legend">{legend}</div></header>\n'
            f"<main>{self._search_box()}{body}</main>\n{self._script()}</body></html>\n"
        ).encode()

    def _style(self) -> str:
        fonts = "".join(
            f"@font-face {{ font-family: Book; font-weight: {weight}; "
            f"src: url({_uri('font/woff2', font)}) }}\n"
            for weight, font in self.dictionary.edition.fonts.items()
        )
        heads = "".join(
            f"@page {part} {{ @top-center {{ content: {_css_string(heading)} }} }}\n"
            for part, heading in (("forward", self.wording.forward), ("reverse", self.wording.reverse))
        )
        return _asset("dictionary.css") + heads + fonts

    def _search_box(self) -> str:
        """Hidden until the script shows it, since some viewers run none."""
        if not self.phone:
            return ""
        label = _text(self.wording.search)
        return (
            f'<div id="finder" hidden><input type="search" aria-label="{label}" placeholder="{label}" '
            'dir="auto" autocapitalize="off" autocorrect="off" spellcheck="false"></div>\n'
            '<div id="found"></div>'
            f'<p id="nothing" role="status" hidden>{_text(self.wording.nothing_found)}</p>'
        )

    def _script(self) -> str:
        return f"<script>{_asset('dictionary.js' if self.phone else 'guide_words.js')}</script>"

    def _part(
        self, name: str, heading: str, paragraphs: list[_Paragraph], alphabet: Alphabet, capitals: bool
    ) -> str:
        links: list[str] = []
        letters: list[str] = []
        for letter, group in groupby(paragraphs, key=lambda paragraph: alphabet.initial(paragraph.head)):
            if letter:
                id = f"{name}-{len(links)}"
                pair = dict.fromkeys([letter.capitalize() if capitals else letter, letter])
                links.append(f'<a href="#{id}">{_text(letter)}</a>')
                letters.append(f'<h3 id="{id}">{_text(" ".join(pair))}</h3>\n')
            letters += map(self._paragraph, group)
        return (
            f'<section id="{name}"><h2 dir="auto">{_text(heading)}</h2><nav aria-label="{_text(heading)}">'
            f'{"".join(links)}</nav>\n<div class="entries">\n{"".join(letters)}</div></section>\n'
        )

    def _paragraph(self, paragraph: _Paragraph) -> str:
        findable = "&#10;".join(_text(text) for text in paragraph.findable if text) if self.phone else ""
        attribute = f' data-find="{findable}"' if findable else ""
        return f'<p dir="auto"{attribute}>{paragraph.markup}</p>\n'

    def _entry(self, word: Headword) -> _Paragraph:
        parts = [self._head(word, "b")]
        if _shown(word).casefold() != word.form.casefold():
            parts.append(f'<bdi class="sounds">/{_text(word.form)}/</bdi>')
        if self.phone and word.sound:
            sound = _uri("audio/mpeg", audio.mp3(self.dictionary.sounds[word.sound]()))
            parts.append(f'<button aria-label="{_text(self.wording.listen)}" data-sound="{sound}"></button>')
        senses = [sense for sense in word.senses if sense.gloss]
        for number, sense in enumerate(senses, 1):
            label = f'<b class="number">{number}</b>&nbsp;' if len(senses) > 1 else ""
            parts += [label + self._meaning(sense), *self._examples(word, sense)]
        meanings = [text for sense in senses for text in (sense.gloss, sense.definition)]
        forms = dict.fromkeys([word.spelling, word.form, *word.other_spellings, *word.other_forms])
        return _Paragraph(_shown(word), " ".join(parts), [*forms, *meanings])

    def _head(self, word: Headword, tag: str) -> str:
        homonym = f"<sub>{word.homonym}</sub>" if word.homonym else ""
        mark = _GUESSED if word.spelling and word.spelling_predicted else ""
        return f"<{tag}>{self._vernacular(word.spelling, word.form)}{homonym}</{tag}>{mark}"

    def _meaning(self, sense: Sense) -> str:
        category = f"<i>{_text(sense.part_of_speech)}</i>&nbsp;" if sense.part_of_speech else ""
        definition = f": {self._translated(sense.definition)}" if sense.definition else ""
        return f"{category}{_judged(self._translated(sense.gloss), sense)}{definition}"

    def _examples(self, word: Headword, sense: Sense) -> list[str]:
        """Those that were chosen, or else the shortest. A reader of the spelling may not read phonemes."""
        phonemic = not self.mostly_spelt and _shown(word) == word.form
        usable = [example for example in sense.examples if example.spelling or phonemic]
        shortest = sorted(usable, key=lambda example: (not example.spelling, len(example.transcription)))[:1]
        return [self._example(each) for each in [each for each in usable if each.chosen] or shortest]

    def _example(self, example: Example) -> str:
        sentence = self._vernacular(example.spelling, example.transcription)
        mark = _GUESSED if example.spelling_predicted else ""
        translation = f" <q>{self._translated(example.translation)}</q>" if example.translation else ""
        return f'<span class="example">{sentence}{mark}{translation}</span>'

    def _reverse_index(self) -> str:
        heads = defaultdict(list)
        for word in self.words:
            for gloss, sense in {sense.gloss: sense for sense in word.senses if sense.gloss}.items():
                heads[gloss].append(_judged(self._head(word, "span"), sense))
        if not heads:
            return ""
        filed = {gloss: gloss.casefold().replace("œ", "oe") for gloss in heads}  # as French has it
        alphabet = Alphabet(proposed_alphabet(filed.values()))
        paragraphs = [
            _Paragraph(filed[gloss], f"<b>{self._translated(gloss)}</b>&ensp;{', '.join(heads[gloss])}", [])
            for gloss in sorted(heads, key=lambda gloss: alphabet.key(filed[gloss]))
        ]
        return self._part("reverse", self.wording.reverse, paragraphs, alphabet, True)

    def _vernacular(self, spelling: str, phonemes: str) -> str:
        """Among spelt words, phonemes are between slashes."""
        text = spelling or (f"/{phonemes}/" if self.spelt else phonemes)
        return f'<bdi class="own" lang="{_text(self.dictionary.languages.tag)}">{_text(text)}</bdi>'

    def _translated(self, text: str) -> str:
        return f'<bdi lang="{_text(self.dictionary.languages.translation_tag)}">{_text(text)}</bdi>'


def _shown(word: Headword) -> str:
    """The community reads its own spelling, where there is one."""
    return word.spelling or word.form


def _judged(markup: str, sense: Sense) -> str:
    if sense.status == "rejected":
        return f"<s>{markup}</s>"
    return markup if sense.status in ("", "confirmed") else markup + _DOUBTED


def _text(text: str) -> str:
    return html.escape(clean(text))


def _css_string(text: str) -> str:
    return '"' + "".join(f"\\{ord(sign):06x}" for sign in clean(text)) + '"'


def _uri(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
