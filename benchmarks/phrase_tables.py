"""The phrase-based transliteration by which Finch and Sumita compare segmentations.

A path scores phrase probabilities both ways, a 5-gram over letters, and two lengths: phrases and letters.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from induction.alignment.aligner import Schedule, align
from induction.alignment.grid import Side
from induction.alignment.phrases import extract_phrases
from induction.arrays import Floats, offsets
from induction.control import Control
from induction.transliteration.cosegmentation import cosegment
from induction.transliteration.ngram import train_ngram
from induction.transliteration.search import Lattice, Options, padded, search
from induction.transliteration.segments import agglomerate

Table = Counter[tuple[str, str]]

_LONGEST = 7
_OPTIONS = 8  # targets tried for each source phrase


def phrase_tables(pairs: Sequence[tuple[str, str]]) -> dict[str, Table]:
    sources, targets = zip(*pairs, strict=True)
    first, second = Side.of(sources), Side.of(targets)
    spans = extract_phrases(first, second, align(first, second, Schedule(), Control()).links, (_LONGEST,) * 2)
    source, target = "".join(sources), "".join(targets)
    aligned = Counter((source[a:b], target[c:d]) for a, b, c, d in spans.tolist())
    words = cosegment([(list(s), list(t)) for s, t in pairs], (5, 4), 20, Control())
    segments = Counter(("".join(s), "".join(t)) for word in words for s, t in word)
    joined = Counter(("".join(s), "".join(t)) for word in words for s, t in agglomerate(word, _LONGEST))
    return {
        "IBM aligner, grow-diag-final-and": aligned,
        "Segments alone": segments,
        "Agglomerated": joined,
        "Both integrated": aligned + joined,
    }


class PhraseModel:
    def __init__(self, table: Table, targets: Sequence[str]) -> None:
        letters = {letter: number for number, letter in enumerate(sorted(set("".join(targets))))}
        text = np.array([letters[letter] for target in targets for letter in target])
        self.ngram = train_ngram(text, offsets(map(len, targets)), len(letters), 5)
        self.phrases, counts = zip(*table.most_common(), strict=True)
        sources, spellings = zip(*self.phrases, strict=True)
        self.by_source = defaultdict(list)
        for number, source in enumerate(sources):
            self.by_source[source].append(number)
        written = padded([[letters[letter] for letter in spelling] for spelling in spellings])
        self.options = Options(np.array([*map(len, sources)]), written, written)
        sides = [np.unique(side, return_inverse=True)[1] for side in (sources, spellings)]
        # Discounted, or a phrase that was seen once would look certain.
        shares = [np.log((np.array(counts) - 0.7) / np.bincount(side, counts)[side]) for side in sides]
        self.features = np.column_stack([*shares, np.ones(len(counts)), [*map(len, spellings)]])

    def decoder(self, words: Sequence[str]) -> Callable[[Floats], list[str]]:
        """From weights, the 5-gram's last, to the words' best spellings."""
        arcs = [
            [
                option
                for start in range(max(end - _LONGEST, 0), end)
                for option in self.by_source.get(word[start:end], [])[:_OPTIONS]
            ]
            for word in words
            for end in range(1, len(word) + 1)
        ]
        starts, first = offsets(map(len, words)), offsets(map(len, arcs))
        options = np.array([option for place in arcs for option in place])

        def decode(weights: Floats) -> list[str]:
            lattice = Lattice(starts, first, options, (self.features @ weights[:-1])[options])
            chosen = search(lattice, self.options, self.ngram, weights[-1], 1, 12)[0][0].tolist()
            pieces = [self.phrases[option][1] if option >= 0 else "" for option in chosen]
            return ["".join(pieces[start:end]) for start, end in pairwise(starts.tolist())]

        return decode


def tune(score: Callable[[Floats], float]) -> Floats:
    """Coordinate ascent, in place of the paper's minimum error rate training."""
    weights = np.array([0.5, 0.4, 0.0, 0.5, 0.4])
    best = score(weights)
    for size in 0.3, 0.15:
        for step in np.vstack([np.eye(5), -np.eye(5)]) * size:
            while (trial := weights + step)[-1] > 0 and (value := score(trial)) > best:
                weights, best = trial, value
    return weights
