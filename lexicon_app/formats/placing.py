"""Finding a file's analysed words in their sentence."""

import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, chain
from operator import attrgetter
from typing import NamedTuple

from induction.corpus import Sentence
from induction.transcription import Phoneme
from lexicon_app.formats.glosses import GlossedWord, Morpheme, joined

_LONGEST_COMPARED = 1000  # letters
_WITHIN = 0.65  # of its matched letters; with fewer in one word, it is a phrase
_LONGEST_WORD = 24  # phonemes
_ZEROS = ("0", "∅", "Ø")

Stretch = tuple[int, int]  # of a sentence's phonemes


class Placing(NamedTuple):
    """Of the words that have a gloss."""

    found: dict[Stretch, GlossedWord]
    lost: int


def placed_words(words: Sequence[GlossedWord], phonemes: Sequence[Phoneme], sentence: Sentence) -> Placing:
    """They are written as the sentence is, or else in its phonemes, as an export has them."""
    typed = [_letters("".join(phoneme.units)) for phoneme in phonemes]
    placing = _placed(words, typed, sentence)
    if not placing.lost or (read := [_letters(phoneme.symbol) for phoneme in phonemes]) == typed:
        return placing
    return min(placing, _placed(words, read, sentence), key=attrgetter("lost"))


def _placed(words: Sequence[GlossedWord], letters: Sequence[str], sentence: Sentence) -> Placing:
    said = [word for word in words if word.form.partition("_")[0] not in _ZEROS and _letters(word.form)]
    edges = [0, *sentence.cuts, len(letters)] if sentence.segmented else []
    aligned = _aligned(said, letters, edges)
    found = {stretch: word for stretch, parts in aligned.items() if (word := _as_one(parts)).gloss}
    lost = Counter(said) - Counter(chain(*aligned.values()))
    return Placing(found, sum(bool(word.gloss) for word in lost.elements()))


def as_spaced(sentence: Sentence, spacing: str) -> Sentence:
    """For its own file's glosses. Among sentences in words, a short one with no space is one word."""
    one_word = spacing == "words" and not sentence.cuts and len(sentence.phonemes) <= _LONGEST_WORD
    return sentence._replace(segmented=True) if one_word else sentence


def with_edges(cuts: Iterable[int], stretches: Iterable[Stretch], size: int) -> list[int]:
    """The cuts of a sentence of `size` phonemes, once each of these stretches is one word."""
    kept = set(cuts)
    for first, end in stretches:
        kept.difference_update(range(first, end))
        kept.update((first, end))
    return sorted(kept - {0, size})


def covers(stretches: Iterable[Stretch], size: int) -> bool:
    return 0 < size == sum(end - first for first, end in stretches)


def _aligned(
    words: Sequence[GlossedWord], letters: Sequence[str], edges: Sequence[int]
) -> dict[Stretch, list[GlossedWord]]:
    """The stretch of each word, among phonemes with these `letters`.

    A file's words are often underlying forms, or clitics. Where the sentence has word `edges`, each goes to
    the word that has most of its letters. Where it has none, only one that is there letter for letter counts.
    """
    spelt = [_letters(word.form) for word in words]
    owners = [place for place, phoneme in enumerate(letters) for _ in phoneme]
    matched = _matches("".join(spelt), "".join(letters))
    found = defaultdict(list)
    for word, form, start in zip(words, spelt, accumulate(map(len, spelt), initial=0), strict=False):
        if not (places := [owners[matched[at]] for at in range(start, start + len(form)) if at in matched]):
            continue
        if edges:
            ((number, shared),) = Counter(bisect_right(edges, place) for place in places).most_common(1)
            first, end = edges[number - 1], edges[number]
            shorter = min(len(form), len("".join(letters[first:end])))
            fits = 2 * shared >= shorter and shared >= _WITHIN * len(places)
        else:
            first, end = places[0], places[-1] + 1
            fits = "".join(letters[first:end]) == form
        if fits:
            found[first, end].append(word)
    return found


def _matches(given: str, text: str) -> dict[int, int]:
    if given == text:
        return {place: place for place in range(len(text))}
    if max(len(given), len(text)) > _LONGEST_COMPARED:
        return {}
    blocks = SequenceMatcher(None, given, text, autojunk=False).get_matching_blocks()
    pairs = {one + step: other + step for one, other, size in blocks for step in range(size)}
    # Or else it is another sentence, or another script.
    return pairs if 2 * len(pairs) >= min(len(given), len(text)) else {}


def _letters(text: str) -> str:
    """Without tone, case and marks, in which a word's lines differ."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", text.casefold())))


def _as_one(words: Sequence[GlossedWord]) -> GlossedWord:
    """A host and its clitics."""
    if len(words) == 1:
        return words[0]
    morphemes = tuple(part for word in words for part in word.morphemes or [Morpheme(*word[:3])])
    return GlossedWord(
        joined(word.form for word in words), joined(word.gloss for word in words), "", morphemes
    )
