"""Lemmas for the translation side, from simplemma. A language that it lacks keeps its word forms."""

from collections.abc import Callable
from functools import cache

from simplemma import is_known, lemmatize
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from induction.translations import translation_words

# Tags that the library files under another name.
_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs", "fil": "tl"}
# Common words that the library leaves inflected, or takes for a form of a rare one.
_CORRECTIONS = {
    "en": "gone=go spade=spade wives=wife calves=calf shelves=shelf loaves=loaf thieves=thief halves=half "
    "shook=shake thought=think felt=feel broke=break shot=shoot bent=bend won=win sitting=sit living=live "
    "hunting=hunt fishing=fish cutting=cut hearing=hear hanging=hang beating=beat buying=buy feeding=feed "
    "writing=write gathering=gather following=follow beginning=begin"
}


def language_code(tag: str) -> str:
    code = tag.replace("_", "-").split("-")[0].lower()
    return _CODES.get(code, code)


class Dictionary:
    """simplemma's compact one, which loads sooner than its usual one and takes a tenth of the memory."""

    def __init__(self, language: str) -> None:
        self._code = language_code(language)
        self.exists = self._code in SUPPORTED_LANGUAGES
        self._corrections = dict(item.split("=") for item in _CORRECTIONS.get(self._code, "").split())

    def lemma(self, word: str) -> str:
        if word in self._corrections:
            return self._corrections[word]
        return lemmatize(word, self._code, low_memory=True) if self.exists else word

    def holds(self, word: str) -> bool:
        return self.exists and is_known(word, self._code, low_memory=True)

    def lacks(self, word: str) -> bool:
        return self.exists and not self.holds(word)


def lemmatiser(language: str) -> Callable[[str], str]:
    """One word for one word, so that links still point into the translation."""
    dictionary = Dictionary(language)

    @cache
    def lemma(word: str) -> str:
        words = translation_words(dictionary.lemma(word))
        return words[0] if len(words) == 1 else word

    return lemma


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
