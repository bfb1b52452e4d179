"""The steps of the grouping, in order.

Translations become `terms`, words are divided into `stems` and gathered into `families`, `morphology` gives
each family one stem, and `meanings` and `senses` gloss it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from induction.arrays import sigmoid
from induction.corpus import Pair
from induction.lexemes.entries import Senses, write_entries
from induction.lexemes.families import Families, Kinship, find_kinship, gather
from induction.lexemes.meanings import find_meanings
from induction.lexemes.morphology import FamilyStems, stem_choices
from induction.lexemes.records import Grouping, KnownLexeme
from induction.lexemes.refusals import Refusals
from induction.lexemes.senses import choose_senses
from induction.lexemes.spans import Forms
from induction.lexemes.stems import Stems, find_stems, taught_stems
from induction.lexemes.tables import renumber
from induction.lexemes.text import UNKNOWN, Text
from induction.lexemes.tokens import token_senses
from induction.lexemes.weights import Weights, log_odds

_REALIGNED = 0.6  # the share of the links that come from aligning stems with lemmas


class Study(NamedTuple):
    """All that is learnt from the text before any fitted weight is used."""

    text: Text
    forms: Forms
    stems: Stems
    kinship: Kinship

    @classmethod
    def of(cls, text: Text, symbols: Sequence[str], known: Sequence[KnownLexeme] = ()) -> "Study":
        forms = Forms(text.forms, symbols)
        stems = find_stems(text, forms.spans, taught_stems(text, forms, known))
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
    strings = stem_choices(text, forms, stems, of_word)
    chosen_stems = FamilyStems(forms, of_word, strings, log_odds(strings.evidence, weights.stems))
    meanings = find_meanings(text, forms, stems, families)
    citability = chosen_stems.favour(meanings.citability)
    sources = {
        int(of_word[word]): known[text.owners[word]] for word in np.flatnonzero(text.owners != UNKNOWN)
    }
    refusals, scores = (
        Refusals(text, of_word, citability, rejected),
        log_odds(meanings.evidence, weights.senses),
    )
    choices = choose_senses(text, of_word, meanings, scores, sources, refusals)
    senses = Senses(choices, sources, *token_senses(text, of_word, choices, refusals))
    lexemes, glosses = write_entries(text, senses, citability, chosen_stems.spelt)
    return Grouping(
        lexemes, chosen_stems.affixes([choice.family for choice in choices], text.attested), glosses
    )
