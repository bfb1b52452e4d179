"""One stem for each family, and the affixes that those stems leave."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from induction.arrays import Ints
from induction.lexemes.families import affix_shares
from induction.lexemes.records import Affix
from induction.lexemes.spans import Forms
from induction.lexemes.stems import Stems
from induction.lexemes.tables import best_of, distinct
from induction.lexemes.text import Text
from induction.lexemes.weights import Evidence

_LEAST_HELD = 0.3  # the share of a family's words that must hold a stem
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


def locate_stems(forms: Forms, of_word: Ints, stems: Ints) -> Ints:
    """Where each word type holds its family's stem, or -1. `stems` has a span for each family."""
    spans, found = forms.spans, np.full(len(of_word), -1)
    holding = np.flatnonzero(spans.string == spans.string[stems][of_word[spans.word]])[::-1]
    found[spans.word[holding]] = holding
    return found


def find_affixes(forms: Forms, of_word: Ints, stems: Ints) -> list[Affix]:
    """What stands around the spans `stems` in several families. The first spans give the examples."""
    uses: defaultdict[tuple[str, bool], dict[int, str]] = defaultdict(dict)
    for span, family in zip(stems.tolist(), of_word[forms.spans.word[stems]].tolist(), strict=True):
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
