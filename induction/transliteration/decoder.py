"""Ranked spellings, from a joint n-gram over segments, a classifier of contexts and a small network."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from induction.arrays import Floats, Ints, offsets
from induction.control import Control
from induction.corpus import spell
from induction.transliteration.context import likely_segments, train_context
from induction.transliteration.network import score_words, train_network
from induction.transliteration.ngram import train_ngram
from induction.transliteration.pairs import Segment
from induction.transliteration.search import Options, padded, search

_ORDER = 7
_NGRAM_WEIGHTS = 0.2, 0.35  # against the classifier, from few words and from many
_MANY = 10_000  # symbols; with fewer, the network is not trained
_NETWORK_WEIGHT = 0.4
_RESCORED = 6


class Decoder:
    def __init__(self, words: Sequence[Sequence[Segment]], control: Control) -> None:
        """Every segment of `words` has one source symbol."""
        inventory = sorted({segment for word in words for segment in word})
        names, owners = np.unique([source[0] for source, _ in inventory], return_inverse=True)
        labels = offsets(np.bincount(owners))
        numbers = {segment: number for number, segment in enumerate(inventory)}
        segments = np.array([numbers[segment] for word in words for segment in word])
        symbols, starts = owners[segments], offsets(map(len, words))
        self.symbols = {name: number for number, name in enumerate(names.tolist())}
        self._texts = np.array(["".join(target) for _, target in inventory], object)
        self._options = Options(
            np.ones(len(inventory), np.int64),
            np.arange(len(inventory)).reshape(-1, 1),
            padded([[*map(ord, text)] for text in self._texts]),
        )
        self._ngram = train_ngram(segments, starts, len(inventory), _ORDER)
        self._context = train_context(
            symbols, starts, segments, labels, [*self.symbols], control.part(0, 0.5)
        )
        self._ngram_weight = _NGRAM_WEIGHTS[len(symbols) >= _MANY]
        self._network = None
        if len(symbols) >= _MANY:
            self._network = train_network(symbols, starts, segments, labels, control.part(0.5, 1))

    def rank(self, words: Sequence[Sequence[str]], n: int) -> list[list[tuple[str, float]]]:
        """Each word's likeliest texts with their probabilities: at least `n`, if it has so many."""
        symbols = np.array([self.symbols[symbol] for word in words for symbol in word])
        starts = offsets(map(len, words))
        lattice = likely_segments(self._context, symbols, starts, 1 - self._ngram_weight)
        n = max(n, _RESCORED)
        chosen, shares = search(lattice, self._options, self._ngram, self._ngram_weight, n, 2 * n + 4)
        shares = self._rescore(symbols, starts, chosen, shares)
        spans, pieces = list(pairwise(starts.tolist())), self._texts[chosen].tolist()
        order = np.argsort(-shares.T, kind="stable").tolist()
        return [
            [(spell(pieces[rank][start:end]), share[rank]) for rank in ranks if share[rank]]
            for (start, end), ranks, share in zip(spans, order, shares.T.tolist(), strict=True)
        ]

    def _rescore(self, symbols: Ints, starts: Ints, chosen: Ints, shares: Floats) -> Floats:
        """The network moves probability among a word's leading texts."""
        rivals = shares > 0.01 * shares[0]
        rivals[_RESCORED:] = False
        rivals[0] = rivals[1]
        if self._network is None or not rivals.any():
            return shares
        lengths = np.broadcast_to(np.diff(starts), shares.shape)
        ranks, places = np.nonzero(np.repeat(rivals, lengths[0], axis=1))
        scores = score_words(self._network, symbols[places], offsets(lengths[rivals]), chosen[ranks, places])
        mixed = np.full(shares.shape, -np.inf)
        mixed[rivals] = (1 - _NETWORK_WEIGHT) * np.log(shares[rivals]) + _NETWORK_WEIGHT * scores
        words = np.nonzero(rivals)[1]
        moved = shares.copy()
        moved[rivals] = (
            np.exp(mixed[rivals] - np.logaddexp.reduce(mixed)[words]) * (shares * rivals).sum(0)[words]
        )
        return moved
