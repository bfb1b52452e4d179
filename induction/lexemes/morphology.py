"""One stem for each family, and the affixes that those stems leave."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.lexemes.families import affix_shares
from induction.lexemes.records import Affix
from induction.lexemes.spans import Forms
from induction.lexemes.stems import Stems
from induction.lexemes.tables import Tally, best_of, distinct
from induction.lexemes.text import Text
from induction.lexemes.weights import Evidence

_LEAST_HELD = 0.3  # the share of a family's words that must hold a stem
_ASKEW, _BARE = 0.3, 4.0  # the worth as a citation form of a word without the stem, and of the stem alone
_FEWEST_LEXEMES, _EXAMPLES = 3, 5  # of an affix


class StemChoices(NamedTuple):
    family: Ints
    span: Ints  # in the commonest word that holds it
    evidence: Evidence


def stem_choices(text: Text, forms: Forms, stems: Stems, of_word: Ints) -> StemChoices:
    spans, members = forms.spans, np.bincount(of_word)
    family, _, choice = distinct(of_word[spans.word], spans.string)
    held = np.minimum(np.bincount(choice) / members[family], 1)
    example = best_of(choice, text.word_counts[spans.word], len(family))
    sounds, starts = spans.sounds
    last = sounds[starts[spans.word[example]] + spans.start[example] + spans.size[example] - 1]
    # A stem's last vowel often gives way to a suffix's.
    clipped = held[choice[example - (forms.vowels[last] & (spans.size[example] > 1))]]
    kept = (clipped >= _LEAST_HELD) & (spans.size[example] > 1)
    kept[choice[stems.span]] = True
    rows = np.flatnonzero(kept[choice])
    word, start, size, choice = (
        spans.word[rows],
        spans.start[rows],
        spans.size[rows],
        (np.cumsum(kept) - 1)[choice[rows]],
    )
    family, example, uses, tokens = family[kept], example[kept], np.bincount(choice), text.word_counts[word]
    prefix, suffix = affix_shares(forms, stems, word, start, start + size)
    evidence = {
        "votes": np.log(np.bincount(choice, np.maximum(stems.posterior[rows], 0)) / members[family] + 0.02),
        "words that hold it": np.log(held[kept]),
        "many hold it but for a vowel": clipped[kept] * np.log(members[family]),
        "tokens that hold it": np.minimum(
            np.bincount(choice, tokens) / np.bincount(of_word, text.word_counts)[family], 1
        ),
        "tokens that are it": np.log1p(np.bincount(choice, tokens * (size == spans.lengths[word]))),
        "size": np.log(spans.size[example]),
        "usual prefixes": np.bincount(choice, prefix) / uses,
        "usual suffixes": np.bincount(choice, suffix) / uses,
    }
    return StemChoices(family, example, evidence)


class FamilyStems:
    def __init__(self, forms: Forms, of_word: Ints, choices: StemChoices, scores: Floats) -> None:
        spans = forms.spans
        examples = choices.span[best_of(choices.family, scores, int(of_word.max()) + 1)][of_word]
        holding = np.flatnonzero(spans.string == spans.string[examples][spans.word])[::-1]
        self._forms, self._of_word = forms, of_word
        self._spans = examples  # [word type], the stem in that word, or else in a relative
        self._spans[spans.word[holding]] = holding
        self._held = spans.word[self._spans] == np.arange(len(of_word))

    def spelt(self, word: int) -> str:
        """With that word's tones and lengths."""
        return self._forms.spelt(self._spans[word])[1]

    def favour(self, citability: Tally) -> Tally:
        """A citation form should show the stem, and is best where it is nothing more."""
        spans = self._forms.spans
        factors = np.select([~self._held, spans.size[self._spans] == spans.lengths], [_ASKEW, _BARE], 1)
        return citability._replace(weights=citability.weights * factors[citability.rows])

    def affixes(self, families: Sequence[int], counts: Ints) -> list[Affix]:
        """From those of `families` with several forms: one form does not show where its stem ends."""
        of_word = self._of_word
        telling = np.isin(of_word, families) & (np.bincount(of_word)[of_word] > 1) & (counts > 0) & self._held
        words = np.flatnonzero(telling)[np.argsort(-counts[telling], kind="stable")]
        return _affixes(self._forms, self._spans[words], of_word[words])


def _affixes(forms: Forms, stems: Ints, families: Ints) -> list[Affix]:
    """What stands around the spans `stems` in several families. The first spans give the examples."""
    uses: defaultdict[tuple[str, bool], dict[int, str]] = defaultdict(dict)
    for span, family in zip(stems.tolist(), families.tolist(), strict=True):
        prefix, stem, suffix = forms.spelt(span)
        for affix in (prefix, True), (suffix, False):
            uses[affix].setdefault(family, prefix + stem + suffix)

    def is_chain(text: str, prefix: bool) -> bool:
        """Two commoner affixes in a row. A lone phoneme would explain too much."""
        parts = (((text[:cut], prefix), (text[cut:], prefix)) for cut in range(2, len(text) - 1))
        return any(min(len(uses.get(part, ())) for part in both) > len(uses[text, prefix]) for both in parts)

    affixes = [
        Affix(text, prefix, len(examples), [*examples.values()][:_EXAMPLES])
        for (text, prefix), examples in uses.items()
        if text and len(examples) >= _FEWEST_LEXEMES and not is_chain(text, prefix)
    ]
    return sorted(affixes, key=lambda affix: -affix.lexemes)
