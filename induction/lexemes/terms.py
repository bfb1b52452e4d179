"""Translations as terms. A term is a lemma, whole across its hyphens and apostrophes."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from itertools import chain, pairwise
from typing import NamedTuple

import regex

from induction.lemmas import Dictionary, language_code, lemma_key
from induction.lexemes.languages import elided_words, function_words, hyphenated_words
from induction.translations import clean_gloss, translation_words, usual_wordings, written_words

UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]")
_PIECE = regex.compile(rf"{UNSPACED.pattern}\p{{M}}*|(?:(?!{UNSPACED.pattern}).)+")
_APOSTROPHE = regex.compile(r"['’]")
_BARE_NEGATIVE = regex.compile(r"(?<=n) t\b")
_DOUBLED = regex.compile(r"(\w{3,})\1")
_SHORTEST_BASE, _LONGEST_ENDING, _FEWEST_BASES = 3, 3, 10
_LONGEST_WORD = 60  # that is searched for contractions
_STRAY_CAPITALS = 0.02  # of the translations; so few do not show that the translator marks names
_NEGATED = {"won": "will", "can": "can", "ain": "be", "shan": "shall"}


class Unit(NamedTuple):
    """One word of a translation."""

    written: str
    lemma: str  # as a dictionary prints it
    term: str  # the lemma's key
    width: int  # how many of the run's translation words begin in it


class TermReader:
    def __init__(self, translations: Sequence[str], language: str) -> None:
        self.key = lemma_key(language)
        self._dictionary = Dictionary(language)
        self._english = language_code(language) == "en"
        self._elided = elided_words(language)
        self._hyphenated = hyphenated_words(language)
        self._function_words = function_words(language)
        self._usual = usual_wordings(translations, self._is_proper)
        usual_capital = any(word[0].isupper() for word in self._usual.values())
        with_capitals = sum(text != text.lower() for text in translations)
        self._cased = usual_capital and with_capitals > _STRAY_CAPITALS * len(translations)
        self._nouns_have_capitals = language_code(language) in {"de", "lb"}
        self._bases = {} if self._dictionary.exists else _bases(self._usual)
        self._units = cache(self._divide)

    def read(self, text: str) -> list[Unit]:
        if self._english and "n t" in text:
            text = _BARE_NEGATIVE.sub("'t", text)
        return [*chain.from_iterable(map(self._units, written_words(text)))]

    def is_function_word(self, unit: Unit) -> bool:
        return unit.lemma.lower() in self._function_words

    def is_name(self, gloss: str, sounds_alike: bool) -> bool:
        """Two signs must agree, for speakers are not asked about names."""
        capital = gloss[0].isupper() and not self._nouns_have_capitals
        unlisted = (self._dictionary.lacks(word) for word in gloss.split())
        if capital:
            return sounds_alike or all(unlisted)
        # Translators also copy out ideophones, which are mostly doubled.
        unmarked = not self._cased or gloss[0].isupper()
        return sounds_alike and unmarked and all(unlisted) and not _DOUBLED.match(gloss)

    def phrase(self, words: Sequence[str]) -> str:
        """With the apostrophes that reading took out, or that the translator left out: “aujourd hui”."""
        if all(UNSPACED.match(word) for word in words):
            return "".join(words)
        whole = (mark.join(words) for mark in "'-" if len(words) > 1 and not self._cased)
        gaps = (
            "'" if (right if self._english else left) in self._elided else " "
            for left, right in pairwise(words)
        )
        spaced = "".join(chain.from_iterable(zip(words, [*gaps, ""], strict=True)))
        return next(filter(self._dictionary.holds, whole), spaced)

    def _is_proper(self, word: str) -> bool:
        return word not in self._elided and (
            self._dictionary.lacks(word) or self._dictionary.lemma(word)[0].isupper()
        )

    def _divide(self, word: str) -> tuple[Unit, ...]:
        if UNSPACED.search(word):
            width = len(translation_words(word))
            pieces = [piece for piece in _PIECE.findall(word) if clean_gloss(piece)]
            return tuple(
                self._unit(piece)._replace(width=width * (not at)) for at, piece in enumerate(pieces)
            )
        if word.isalnum() or len(word) > _LONGEST_WORD:
            return (self._unit(word),)
        head, *rest = _APOSTROPHE.split(word, maxsplit=1)
        if self._english and rest and rest[0].lower() == "t" and head[1:].lower().endswith("n"):
            return self._unit(_NEGATED.get(head.lower(), head[:-1]))._replace(width=1), self._unit("not")
        if rest and (rest[0] if self._english else head).lower() in self._elided:
            return self._units(head) + self._units(rest[0])
        head, _, last = word.rpartition("-")
        if head and last.lower() in self._hyphenated and not self._dictionary.holds(word.lower()):
            return self._units(head) + self._units(last)
        return (self._unit(word),)

    def _unit(self, word: str) -> Unit:
        cleaned = clean_gloss(word)
        written = self._usual.get(cleaned, word.lower())
        lemma = self._elided.get(cleaned) or self._lemma(written)
        return Unit(written, lemma, self._bases.get(cleaned) or self.key(lemma), len(cleaned.split()))

    def _lemma(self, written: str) -> str:
        lemma = self._dictionary.lemma(written)
        if written[0].isupper() and not self._nouns_have_capitals:
            # Names inflect too, but “Kurbans” is not to be guessed at, nor “Moses” made a verb.
            return lemma if lemma[0].isupper() and self._dictionary.holds(written) else written
        if len(translation_words(lemma)) != len(translation_words(written)):
            return written
        # The dictionary's capital counts only where the translator used none.
        return lemma.lower() if self._cased and not self._nouns_have_capitals and lemma != "I" else lemma


def _bases(words: Collection[str]) -> dict[str, str]:
    """In place of lemmas: each word that is another with an ending that many words take, and that other."""
    splits = [
        (word, word[:cut], word[cut:])
        for word in sorted(words, key=len)
        for cut in range(max(_SHORTEST_BASE, len(word) - _LONGEST_ENDING), len(word))
        if word.isalpha() and word[:cut] in words and not UNSPACED.match(word)
    ]
    uses, bases = Counter(ending for *_, ending in splits), dict[str, str]()
    for word, base, ending in splits:
        if uses[ending] >= max(_FEWEST_BASES, len(words) / 100):
            bases[word] = bases.get(base, base)
    return bases
