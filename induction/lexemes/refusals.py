"""What speakers have rejected, and how far a rejection reaches beyond the form that they were asked about."""

from collections import defaultdict
from collections.abc import Sequence

from induction.arrays import Ints
from induction.corpus import Pair
from induction.lexemes.tables import Tally
from induction.lexemes.text import Text

_NEW_EVIDENCE = 4.0  # how many times better than a rejected form another must be


class Refusals:
    def __init__(self, text: Text, of_word: Ints, citability: Tally, rejected: Sequence[Pair]) -> None:
        self._text, self._citability = text, citability
        keys = defaultdict(set)
        for pair in rejected:
            keys[pair.form].add(text.reader.key(pair.gloss))
        self._words: dict[int, dict[str, list[int]]] = {}  # by family, and by the gloss's key
        for word, form in enumerate(text.forms):
            for key in keys.get(form, ()):
                self._words.setdefault(int(of_word[word]), {}).setdefault(key, []).append(word)

    def words(self, family: int, gloss: str) -> list[int]:
        """The family's word types that were rejected with this gloss, or an inflection of it."""
        refused = self._words.get(family)
        return refused.get(self._text.reader.key(gloss), []) if refused else []

    def bar(self, family: int, gloss: str, term: int, citation: int) -> bool:
        """A speaker was asked about the best form, so only a far better one is worth asking again."""
        if not (refused := self.words(family, gloss)):
            return False
        words = [citation, *refused]
        measures = [self._citability.cell(word, term) for word in words], self._text.attested[words].tolist()
        return any(best <= _NEW_EVIDENCE * max(others) for best, *others in measures)
