"""The steps of the grouping, in order. See docs/lexemes.md."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from induction.arrays import sigmoid
from induction.corpus import Pair
from induction.lexemes.entries import write_entries
from induction.lexemes.families import Families, Kinship, find_kinship, gather
from induction.lexemes.meanings import find_meanings
from induction.lexemes.morphology import find_affixes, locate_stems, stem_choices
from induction.lexemes.records import Grouping, KnownLexeme
from induction.lexemes.senses import Senses
from induction.lexemes.spans import Forms
from induction.lexemes.stems import Stems, find_stems
from induction.lexemes.tables import Tally, best_of, renumber
from induction.lexemes.text import Text
from induction.lexemes.weights import Weights, log_odds

_ASKEW, _BARE = 0.3, 4.0
_REALIGNED = 0.6  # the share of the links that come from aligning stems with lemmas


class Study(NamedTuple):
    """All that is learnt from the text before any fitted weight is used."""

    text: Text
    forms: Forms
    stems: Stems
    kinship: Kinship

    @classmethod
    def of(cls, text: Text, symbols: Sequence[str]) -> "Study":
        forms = Forms(text.forms, symbols)
        stems = find_stems(text, forms.spans)
        text = text.realigned(renumber(forms.spans.string[stems.span]), _REALIGNED)
        return cls(text, forms, stems, find_kinship(text, forms, stems))

    def families(self, weights: Weights) -> Families:
        return gather(self.text, self.kinship, sigmoid(log_odds(self.kinship.evidence, weights.kinship)))


def group(
    study: Study, weights: Weights, known: Sequence[KnownLexeme] = (), rejected: Sequence[Pair] = ()
) -> Grouping:
    text, forms, stems, _ = study
    families = study.families(weights)
    of_word = families.of_word
    meanings = find_meanings(text, forms, stems, families)
    scores = log_odds(meanings.evidence, weights.senses)
    choices = stem_choices(text, forms, stems, of_word)
    spans = choices.span[
        best_of(choices.family, log_odds(choices.evidence, weights.stems), of_word.max() + 1)
    ]
    located = locate_stems(forms, of_word, spans)
    # A citation form should show the stem, and is best where it is nothing more.
    word, term, worth = meanings.citability
    bare = forms.spans.size[located] == forms.spans.lengths
    citability = Tally(word, term, worth * np.select([located < 0, bare], [_ASKEW, _BARE], 1)[word])
    senses = Senses(text, of_word, meanings._replace(citability=citability), scores, known, rejected)
    lexemes, glosses = write_entries(
        text,
        senses,
        citability,
        lambda word: forms.spelt(located[word] if located[word] >= 0 else spans[of_word[word]])[1],
    )
    # Only a family with a meaning and several forms shows where its stem ends.
    telling = np.isin(of_word, [choice.family for choice in senses.choices]) & (
        np.bincount(of_word)[of_word] > 1
    )
    words = np.flatnonzero(telling & (text.attested > 0) & (located >= 0))
    words = words[np.argsort(-text.attested[words], kind="stable")]
    return Grouping(lexemes, find_affixes(forms, of_word, located[words]), glosses)
