"""Lemmas for the translation side, from simplemma. A language that it lacks keeps its word forms."""

from collections.abc import Callable
from functools import cache

from simplemma import lemmatize
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from induction.translations import translation_words


def lemmatiser(language: str) -> Callable[[str], str]:
    """One word for one word, so that links still point into the translation."""
    code = language.split("-")[0].lower()

    @cache
    def lemma(word: str) -> str:
        words = translation_words(lemmatize(word, code, low_memory=True))
        return words[0] if len(words) == 1 else word

    return lemma if code in SUPPORTED_LANGUAGES else str


def lemma_key(language: str) -> Callable[[str], str]:
    """A key for any gloss, typed or cleaned, that is equal for “Cats”, “cats” and “cat”."""
    lemma = lemmatiser(language)

    def root(word: str) -> str:
        # A lemma may be another's inflection (laid, lay, lie), and must have the key of its own inflections.
        chain = []
        while word not in chain:
            chain.append(word)
            word = lemma(word)
        return min(chain[chain.index(word) :])

    return cache(lambda gloss: " ".join(map(root, translation_words(gloss))))
