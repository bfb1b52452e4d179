"""A synthetic corpus whose lexicon, cuts and links are known, for checking that a model finds them."""

from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from induction.corpus import Sentence, encode

CONSONANTS, VOWELS = "ptkbdgmnŋslrwj", "aeiouə"


class Planted(NamedTuple):
    sentences: list  # of Sentence, with no cuts given
    lexicon: dict  # form -> gloss, the most frequent first
    cuts: np.ndarray  # the true ones, as in Analysis.cuts
    links: set  # of (sentence, word, translation position)
    word_starts: list  # each sentence's true cuts, as in Sentence.cuts

    @property
    def corpus(self):
        return encode(self.sentences)

    def segmented(self, first=None):
        """The sentences, with every true cut given in the first few of them, or in all."""
        given = [
            sentence._replace(cuts=cuts, segmented=True)
            for sentence, cuts in zip(self.sentences[:first], self.word_starts, strict=False)
        ]
        return given + self.sentences[len(given) :]

    def boundary_f(self, cuts):
        """From 0 to 1. Sentence edges are not boundaries."""
        edges = len(self.sentences)
        return 2 * ((cuts & self.cuts).sum() - edges) / (cuts.sum() + self.cuts.sum() - 2 * edges)

    def recovered(self, candidates):
        """The share of the planted glosses whose best candidate has the planted form."""
        best = {entry.gloss: entry.form for entry in reversed(candidates)}
        return np.mean([best.get(gloss) == form for form, gloss in self.lexicon.items()])


def plant(sentences=300, words=30, seed=0, translated=1.0):
    """Sentences of two to six different words, drawn with a Zipf-like skew and translated word for word.

    Every other translation has two neighbours swapped. `translated` is the share that have one at all.
    """
    random = np.random.default_rng(seed)
    lexicon = {}
    while len(lexicon) < words:
        lexicon.setdefault(_form(random), f"gloss{len(lexicon)}")
    forms = list(lexicon)
    weights = 1 / np.arange(4, words + 4)
    rows, links, word_starts = [], set(), []
    for number in range(sentences):
        size = min(random.integers(2, 7), words)
        chosen = [forms[i] for i in random.choice(words, size, replace=False, p=weights / weights.sum())]
        order = list(range(size))
        if number % 2:
            at = random.integers(size - 1)
            order[at], order[at + 1] = order[at + 1], order[at]
        if random.random() >= translated:
            order = []
        rows.append(Sentence(list("".join(chosen)), [lexicon[chosen[word]] for word in order]))
        links |= {(number, word, position) for position, word in enumerate(order)}
        word_starts.append([0, *accumulate(map(len, chosen[:-1]))])
    cuts = chain.from_iterable(
        (place in starts for place in range(len(row.phonemes)))
        for row, starts in zip(rows, word_starts, strict=True)
    )
    return Planted(rows, lexicon, np.fromiter(cuts, bool), links, word_starts)


def _form(random):
    syllables = [
        random.choice(list(CONSONANTS)) + random.choice(list(VOWELS)) for _ in range(random.integers(2, 4))
    ]
    return "".join(syllables) + (random.choice(list(CONSONANTS)) if random.random() < 0.3 else "")
