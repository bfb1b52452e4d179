"""Translations as words: lower case, with no punctuation."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import chain

import regex

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}\u200c\u200d]+")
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
    return _WRITTEN.findall(unicodedata.normalize("NFC", text))


def usual_wordings(translations: Sequence[str]) -> dict[str, str]:
    """For each cleaned word, and each run of them within a written word, the way it is most often written."""
    inner: Counter[str] = Counter()
    first: Counter[str] = Counter()
    for clause in chain.from_iterable(map(_CLAUSE_END.split, translations)):
        words = written_words(clause)
        first.update(words[:1])
        # Capitals throughout, or at a sentence's start, say nothing of the word.
        (first if clause.isupper() else inner).update(words[1:])
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word, count in inner.items():
        for part in _parts(word):
            votes[clean_gloss(part)][part] += count
    inside = {gloss: ways.most_common(1)[0][0] for gloss, ways in votes.items()}
    for word, count in first.items():
        head, *rest = regex.split(r"(['’\-‐‑])", word.lower())
        for part in _parts("".join([inside.get(head, head), *rest])):
            votes[clean_gloss(part)][part] += count * (clean_gloss(part) not in inside)
    return {gloss: ways.most_common(1)[0][0] for gloss, ways in votes.items()}


def _parts(word: str) -> list[str]:
    spans = [(0, len(word))] if word.isalnum() else translation_spans(word)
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
