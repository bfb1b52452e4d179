"""Translations as words: lower case, with no punctuation."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain

import regex

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}\u200c\u200d]+")
_JOINER = regex.compile(r"(['’\-‐‑])")
_WRITTEN = regex.compile(rf"{_WORD.pattern}(?:['’\-‐‑]{_WORD.pattern})*")
_MOST_PARTS = 6
_CLAUSE_END = regex.compile(r'[\p{Sentence_Terminal}:…"“„«¿¡]')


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


def written_words(text: str) -> list[str]:
    """With their capitals, and whole across apostrophes and hyphens: “aujourd'hui”, “mother-in-law”."""
    text = unicodedata.normalize("NFC", text)
    words = text.split()
    return words if "".join(words).isalnum() else _WRITTEN.findall(text)


def usual_wordings(
    translations: Sequence[str], is_proper: Callable[[str], bool] = lambda _: False
) -> dict[str, str]:
    """For each cleaned word, and each run of them within a written word, the way it is most often written.

    A word that only ever begins a sentence loses its capital, unless it `is_proper`.
    """
    inner: list[str] = []
    first: list[str] = []
    for clause in chain.from_iterable(map(_CLAUSE_END.split, translations)):
        words = written_words(clause)
        first += words[:1]
        # Capitals throughout, or at a sentence's start, say nothing of the word.
        (first if clause.isupper() else inner).extend(words[1:])
    usual, lowered = _commonest_parts(Counter(inner)), Counter[str]()
    for word, count in Counter(first).items():
        head, *rest = _JOINER.split(word.lower())
        if head not in usual and word[0].isupper() and is_proper(head) and is_proper(word.lower()):
            head = head.title()
        lowered["".join([usual.get(head, head), *rest])] += count
    return _commonest_parts(lowered) | usual


def _commonest_parts(words: Counter[str]) -> dict[str, str]:
    parts: Counter[str] = Counter()
    for word, count in words.items():
        for part in _parts(word):
            parts[part] += count
    return {clean_gloss(part): part for part, _ in reversed(parts.most_common())}


def _parts(word: str) -> list[str]:
    if word.isalnum():
        return [word]
    spans = translation_spans(word)
    return [word[start:end] for at, (start, _) in enumerate(spans) for _, end in spans[at : at + _MOST_PARTS]]


def wordings(translations: Sequence[str]) -> Callable[[str], str]:
    """A cleaned gloss as the translations usually write it: “don't go” for “don t go”, and “I” for “i”."""
    usual = usual_wordings(translations)

    def wording(gloss: str) -> str:
        words, written = gloss.split(), []
        while words:
            size = next((n for n in range(len(words), 1, -1) if " ".join(words[:n]) in usual), 1)
            run, words = " ".join(words[:size]), words[size:]
            written.append(usual.get(run, run))
        return " ".join(written)

    return wording
