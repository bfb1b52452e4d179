"""The words and morphemes of a Pangloss text, and its title."""

from lexicon_app.formats import languages
from lexicon_app.formats.gloss_lines import MOST_LINES
from lexicon_app.formats.glosses import Beneath, GlossedWord, GlossLine, Morpheme, glossed_word
from lexicon_app.formats.markup import Element, text_of

LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def beneath(root: Element, sentences: list[Element]) -> Beneath:
    glosses = (gloss for sentence in sentences for gloss in sentence.iterfind("W//TRANSL"))
    lines = [
        GlossLine(
            f"word TRANSL:{tag}".rstrip(":"),
            [[_word(word, tag) for word in sentence.iterchildren("W")] for sentence in sentences],
            language=languages.from_tag(tag),
        )
        for tag in list(dict.fromkeys(map(_tag, glosses)))[:MOST_LINES]
    ]
    return Beneath(lines, titles=[text_of(root.find("HEADER/TITLE"))] * len(sentences))


def _tag(gloss: Element) -> str:
    return gloss.get(LANGUAGE) or gloss.get("lang") or ""


def _lines(unit: Element, tag: str) -> Morpheme:
    gloss = next((gloss for gloss in unit.iterchildren("TRANSL") if _tag(gloss) == tag), None)
    return Morpheme(text_of(unit.find("FORM")), text_of(gloss), unit.get("class", "").strip())


def _word(word: Element, tag: str) -> GlossedWord:
    return glossed_word(*_lines(word, tag), [_lines(part, tag) for part in word.iterchildren("M")])
