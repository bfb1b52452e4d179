"""Translations as words: lower case, with no punctuation."""

import unicodedata

import regex

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}\u200c\u200d]+")


def translation_words(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text.lower())
    words = text.split()
    return words if "".join(words).isalnum() else _WORD.findall(text)


def translation_spans(text: str) -> list[tuple[int, int]]:
    """Where each of `translation_words` lies in NFC text."""
    return [match.span() for match in _WORD.finditer(text)]


def clean_gloss(text: str) -> str:
    return " ".join(translation_words(text))


def glosses(definition: str) -> list[str]:
    """The glosses in a dictionary's “tomorrow; other (f.)”. There is always one, though it may be empty."""
    parts = regex.split(r"[;,/；，、]", regex.sub(r"\([^()]*\)|\[[^][]*\]", " ", definition))
    return [*dict.fromkeys(filter(None, map(clean_gloss, parts)))] or [clean_gloss(definition)]
