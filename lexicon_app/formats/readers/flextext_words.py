"""The analyses of a FLExText's words, and its texts' titles."""

from lexicon_app.formats import languages
from lexicon_app.formats.gloss_lines import MOST_LINES
from lexicon_app.formats.glosses import Beneath, GlossedWord, GlossLine, Morpheme, glossed_word
from lexicon_app.formats.markup import Element, text_of

_MARKS = {"prefix": "{}-", "suffix": "-{}", "infix": "-{}-", "proclitic": "{}=", "enclitic": "={}"}
_STEMS = ("root", "stem", "bound root", "bound stem")


def beneath(phrases: list[Element], system: str) -> Beneath:
    """Words are read in the transcription's writing `system`, where they have it."""
    words = [phrase.findall("words/word") for phrase in phrases]
    items = (item for phrase in phrases for item in phrase.iterfind("words/word//item[@type='gls']"))
    tags = dict.fromkeys(item.get("lang", "") for item in items if _is_given(item))
    lines = [
        GlossLine(
            f"word gls:{tag}",
            [[_word(word, system, tag) for word in row] for row in words],
            language=languages.from_tag(tag),
        )
        for tag in list(tags)[:MOST_LINES]
    ]
    texts = [next(phrase.iterancestors("interlinear-text"), None) for phrase in phrases]
    titles = {text: _item(text, "title", system) for text in set(texts) if text is not None}
    labels = [_item(phrase, "segnum") or str(number) for number, phrase in enumerate(phrases, 1)]
    return Beneath(lines, labels, [titles.get(text, "") if text is not None else "" for text in texts])


def _is_given(element: Element) -> bool:
    """By a person, and not guessed by FLEx or by Fieldlex."""
    return not element.get("analysisStatus", "").startswith("guess")


def _item(element: Element, kind: str, tag: str = "", *, or_any: bool = True) -> str:
    found = [item for item in element.iterchildren("item") if item.get("type") == kind and _is_given(item)]
    wanted = [item for item in found if item.get("lang", "") == tag] + found * or_any
    return next(filter(None, map(text_of, wanted)), "")


def _word(word: Element, system: str, tag: str) -> GlossedWord:
    groups = list(word.iterchildren("morphemes"))
    morphs = [morph for group in filter(_is_given, groups[:1]) for morph in group.iterchildren("morph")]
    parts = [
        Morpheme(_form(morph, system), _item(morph, "gls", tag, or_any=False), _item(morph, "msa", tag))
        for morph in morphs
    ]
    gloss = _item(word, "gls", tag, or_any=False)
    stems = [_item(morph, "cf", system) for morph in morphs if morph.get("type") in _STEMS]
    found = glossed_word(_item(word, "txt", system), gloss, _item(word, "pos", tag), parts)
    return found._replace(headword=stems[0].strip("*") if len(stems) == 1 else "")


def _form(morph: Element, system: str) -> str:
    form = _item(morph, "txt", system)
    return _MARKS.get(morph.get("type", ""), "{}").format(form) if form and form == form.strip("-=") else form
