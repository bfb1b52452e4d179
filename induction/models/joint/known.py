"""Learning from a word list and from confirmed entries."""

from dataclasses import replace

import numpy as np

from induction.arrays import Flags, Floats, Ints, offsets
from induction.corpus import CUT, FREE, JOIN, EncodedCorpus
from induction.models.joint.constants import Known
from induction.models.joint.state import Text
from induction.models.joint.words import span_keys, word_counts


def with_known(corpus: EncodedCorpus) -> EncodedCorpus:
    """Append each known word as a segmented sentence, translated by its gloss.

    It then teaches phonotactics, word edges and links like any other. A word with a phoneme that the corpus
    lacks cannot occur there, and is left out. So is a gloss word that no translation has.
    """
    symbols = {symbol: number for number, symbol in enumerate(corpus.symbols)}
    vocabulary = {word: number for number, word in enumerate(corpus.vocabulary)}
    pairs = [
        pair for pair in dict.fromkeys(corpus.known) if pair.phonemes and set(pair.phonemes) <= symbols.keys()
    ]
    forms = [[symbols[phoneme] for phoneme in pair.phonemes] for pair in pairs]
    glosses = [[vocabulary[word] for word in pair.gloss.split() if word in vocabulary] for pair in pairs]
    return replace(
        corpus,
        phonemes=_append(corpus.phonemes, forms),
        starts=_append_starts(corpus.starts, forms),
        given=_append(corpus.given, [[CUT] + [JOIN] * (len(form) - 1) for form in forms]),
        segmented=np.append(corpus.segmented, np.ones(len(forms), bool)),
        texts=np.append(corpus.texts, np.full(len(forms), corpus.texts.max() + 1)),
        translations=_append(corpus.translations, glosses),
        translation_starts=_append_starts(corpus.translation_starts, glosses),
    )


def _append(flat: Ints, rows: list[list[int]]) -> Ints:
    return np.append(flat, np.array([item for row in rows for item in row], flat.dtype))


def _append_starts(starts: Ints, rows: list[list[int]]) -> Ints:
    return np.append(starts[:-1], starts[-1] + offsets(map(len, rows)))


def list_words(text: Text, first: int) -> Text:
    """Make the known words, which are the sentences from `first` on, likelier wherever they occur."""
    forms = text.forms
    keys = np.setdiff1d(span_keys(forms, text.starts[first:-1], text.starts[first + 1 :]), [0])
    if not len(keys):
        return text
    listed = np.zeros_like(text.listed)
    listed[keys - 1] = min(Known.SHARE / len(keys), Known.MOST)
    gaps = text.gaps.copy()
    for slot in np.flatnonzero(((listed > 0) & (forms.length >= Known.SURE))[forms.ids]).tolist():
        start = np.searchsorted(forms.first, slot, side="right") - 1
        inside = gaps[start + 1 : start + forms.length[forms.ids[slot]]]
        inside[inside == FREE] = JOIN
    return text._replace(listed=listed, gaps=gaps)


class Coverage:
    """Where the list has most of the forms that are about as frequent, one that it lacks is no word."""

    def __init__(self, text: Text, cuts: Flags) -> None:
        self._forms, self._listed = text.forms, text.listed > 0
        self._bands = np.zeros(len(self._listed), np.int8)
        self._observe(cuts)
        self.of_tokens = float(word_counts(text.forms, cuts)[1:][self._listed].sum() / cuts.sum())
        listed = np.bincount(self._bands, self._listed, Known.BANDS)
        self._of_bands = listed / (np.bincount(self._bands, minlength=Known.BANDS) + 2)

    def factors(self, cuts: Flags) -> Floats:
        """For `Text.favour`. A form keeps the highest band that it has reached, or it would come back."""
        self._observe(cuts)
        unlisted = (1 - self._of_bands**2) ** Known.SUSPICION
        listed = np.where(self._forms.length == 1, Known.LISTED * Known.LONE, Known.LISTED)
        return np.where(self._listed, listed, unlisted[self._bands]).astype(np.float32)

    def _observe(self, cuts: Flags) -> None:
        bands = np.log2(1 + word_counts(self._forms, cuts)[1:]).astype(np.int8)
        self._bands = np.clip(bands, self._bands, Known.BANDS - 1)
