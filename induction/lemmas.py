"""Lemmas for the translation side, from the optional simplemma library."""

from collections.abc import Callable
from functools import cache

from induction.errors import InductionError
from induction.translations import translation_words


def lemmatiser(language: str) -> Callable[[str], str]:
    """One word for one word, so that links still point into the translation."""
    try:
        from simplemma import lemmatize
    except ImportError:
        raise InductionError(
            'Lemmas need an extra. In Fieldlex\'s folder, run: pip install ".[lemmas]"'
        ) from None
    code = language.split("-")[0].lower()
    try:
        lemmatize("a", code)
    except ValueError:
        raise InductionError(f"There are no lemmas for the translation language “{language}”.") from None

    @cache
    def lemma(word: str) -> str:
        words = translation_words(lemmatize(word, code))
        return words[0] if len(words) == 1 else word

    return lemma
