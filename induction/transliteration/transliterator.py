"""Learning a spelling from pairs, and writing new forms in it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from induction.control import PREPARING, Control
from induction.corpus import spell
from induction.errors import InductionError
from induction.transliteration.cosegmentation import cosegment
from induction.transliteration.decoder import Decoder
from induction.transliteration.pairs import LONGEST, Pair, Segment, check_pairs, longest_target, quote
from induction.transliteration.segments import Correspondence, join, tabulate

_BATCH = 2000  # words decoded at once
_NOVELTY = 0.5  # the decoder's say in a word that was among the pairs, in occurrences


class Spelling(NamedTuple):
    text: str
    probability: float


class Transliterator:
    def __init__(self, words: list[list[Segment]], skipped: list[str], control: Control) -> None:
        self.skipped = skipped  # a sentence for each pair that was left out
        self._seen: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        # A frequent word is no better evidence of the rules than a rare one.
        self._words = []
        for word in words:
            source, target = join(word)
            self._seen[source][spell(target)] += 1
            if self._seen[source][spell(target)] == 1:
                self._words.append(word)
        self._decoder = Decoder(self._words, control)

    def spell(self, symbols: Sequence[str], n: int = 1) -> list[Spelling]:
        """Up to `n` spellings of one word, likeliest first."""
        if problem := self._problem(symbols):
            raise InductionError(problem)
        if ranked := self._combine(symbols, self._decoder.rank([symbols], n)[0]):
            return ranked[:n]
        raise InductionError(f"{quote(symbols)} cannot be spelt: the pairs leave all its symbols unwritten.")

    def spell_all(self, words: Sequence[Sequence[str]]) -> list[Spelling | None]:
        """Each word's best spelling. None stands for a word that `spell` would refuse, saying why."""
        best: list[Spelling | None] = [None] * len(words)
        places = [place for place, word in enumerate(words) if not self._problem(word)]
        for first in range(0, len(places), _BATCH):
            batch = places[first : first + _BATCH]
            for place, ranked in zip(batch, self._decoder.rank([words[p] for p in batch], 1), strict=True):
                best[place] = next(iter(self._combine(words[place], ranked)), None)
        return best

    def correspondences(self) -> list[Correspondence]:
        return tabulate(self._words)

    def _problem(self, symbols: Sequence[str]) -> str:
        if not symbols:
            return "There is nothing to spell."
        if len(symbols) > LONGEST:
            return f"{quote(symbols)} cannot be spelt: it is longer than {LONGEST} symbols."
        if unknown := [symbol for symbol in dict.fromkeys(symbols) if symbol not in self._decoder.symbols]:
            listed = " or ".join(f"“{symbol}”" for symbol in unknown)
            return f"{quote(symbols)} cannot be spelt: no pair shows how to write {listed}."
        return ""

    def _combine(self, symbols: Sequence[str], ranked: list[tuple[str, float]]) -> list[Spelling]:
        """A word that was among the pairs is spelt as it was there, however irregular."""
        if seen := self._seen.get(tuple(symbols)):
            guessed, total = dict(ranked), seen.total() + _NOVELTY
            mixed = {text: (seen[text] + _NOVELTY * guessed.get(text, 0)) / total for text in guessed | seen}
            ranked = sorted(mixed.items(), key=lambda item: -item[1])
        return [Spelling(text, probability) for text, probability in ranked if text]


def learn(pairs: Sequence[Pair], control: Control = Control()) -> Transliterator:  # noqa: B008
    """Learn from words or sentences. `prepare_pairs` makes such pairs from text."""
    usable, skipped = check_pairs(pairs)
    control.report(PREPARING, 0.0)
    sweeps = min(15 + 500_000 // sum(len(source) for source, _ in usable), 100)
    # Longer source segments would hide each phoneme's spelling inside whole syllables.
    words = cosegment(usable, (1, longest_target(pairs)), sweeps, control.part(0, 0.5))
    if not words:
        raise InductionError("The phonemes and the spellings of these pairs could not be matched.")
    model = Transliterator(words, skipped, control.part(0.5, 1))
    control.report("Learning spelling rules", 1.0)
    return model
