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
