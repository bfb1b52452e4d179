"""What a chain knows, and the counts of its two Pitman-Yor levels, with one table per type.

    P(f | e) = (n_ef - d1 + (s1 + d1 t_e) P(f)) / (n_e + s1)
    P(f)     = (m_f  - d0 + (s0 + d0 U) P_phon(f)) / (M + s0)

A form is f and a translation word e. The first term is zero for a pair or form that is not in use.
P_phon is the phonotactics, a phoneme n-gram.
"""

from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Floats, Ints
from induction.corpus import EncodedCorpus
from induction.jit import borrowing, inline
from induction.kernels.counts import add, pack
from induction.kernels.phonotactics import Phonotactics, count_word
from induction.kernels.substrings import UNIQUE, Substrings, index_substrings, substring_id

NULL = 0  # as a translation word and as a translation position; the others count from 1
WIDEST = 16  # longer jumps are all alike
LONGEST = 48  # a longer word is drawn afresh from P_phon each time

REUSED, NOVEL = range(2)  # columns of `Priors.lengths`
WORDS, TABLES = range(2)  # columns of `Chain.gloss_counts`
PAIRS, FORMS = range(2)  # places in `Chain.totals`


class Text(NamedTuple):
    """Shared by the chains of a round."""

    starts: Ints  # int64[S + 1]
    forms: Substrings
    glosses: Ints  # int32, each translation with NULL in front
    gloss_starts: Ints  # int64[S + 1]
    gaps: Ints  # int8[N] of FREE, CUT or JOIN
    odds: Floats  # float32[N], a factor for each word that starts here
    listed: Floats  # float32[forms], added to P(f) for a form of the word list
    favour: Floats  # float32[forms], a factor for each use of the form
    reach: int  # a word covers fewer free gaps than this


def new_text(corpus: EncodedCorpus, reach: int) -> Text:
    forms = index_substrings(corpus.phonemes, corpus.starts, LONGEST)
    return Text(
        corpus.starts,
        forms,
        *with_null(corpus),
        corpus.given,
        np.ones(len(corpus.phonemes), np.float32),
        np.zeros(len(forms.where), np.float32),
        np.ones(len(forms.where), np.float32),
        reach,
    )


def with_null(corpus: EncodedCorpus) -> tuple[Ints, Ints]:
    """Each translation with NULL in front, and where each begins."""
    glosses = np.insert(corpus.translations + 1, corpus.translation_starts[:-1], NULL)
    return glosses, corpus.translation_starts + np.arange(len(corpus) + 1)


def length_factors(
    reuse: float, reuse_penalty: float, novelty_penalty: float, lone: float = 1, even_from: int = 12
) -> Floats:
    """Frequent words are short, so a long string that keeps recurring is more likely a phrase.

    The penalties grow with the square of the length, and then evenly, to spare languages with long words.
    `lone` is for a word of one phoneme, which is usually an affix.
    """
    lengths = np.arange(LONGEST + 1)
    factors = np.exp(-np.outer(lengths * np.minimum(lengths, even_from), [reuse_penalty, novelty_penalty]))
    factors[:, REUSED] *= reuse
    factors[1] *= lone
    return factors


class Priors(NamedTuple):
    lengths: Floats  # [length, 2], factors for the terms that reuse a form, and for P_phon
    pair_strength: float  # s1
    form_strength: float  # s0
    null: float  # the probability that a word translates nothing
    pair_discount: float  # d1
    form_discount: float  # d0


class Chain(NamedTuple):
    cuts: Flags  # [N]
    links: Ints  # int32[N], the translation position of the word that starts here
    pairs: Ints  # count table of n_ef
    form_tables: Ints  # int32[forms] of m_f
    gloss_masks: Ints  # uint32[forms], with the `gloss_bit` of each e that the form may be paired with
    gloss_counts: Ints  # int32[vocabulary + 1, 2] of n_e, t_e
    totals: Ints  # int64[2] of M, the pairs in use, and U, the forms in use
    phonotactics: Phonotactics
    jumps: Floats  # float32[2 * WIDEST + 1], the weight of each width; the two ends are equal and least


@inline
def gloss_bit(gloss: int) -> int:
    """A mask without this bit spares a look-up in `pairs`. Glosses share bits with others."""
    return 1 << (gloss & 31)


@borrowing
def count_sentences(text: Text, chain: Chain, first: int, last: int, change: int) -> None:
    """Add (`change` 1) or remove (-1) the words of the sentences from `first` up to `last`."""
    cuts, links, pairs, tables, masks, gloss_counts, totals, phonotactics, _ = chain
    turning = max(change, 0)  # the count that a type has just after it appears or disappears
    for sentence in range(first, last):
        start, stop = text.starts[sentence], text.starts[sentence + 1]
        for end in range(start + 1, stop + 1):
            if end < stop and not cuts[end]:
                continue
            form = substring_id(text.forms, start, end)
            gloss = text.glosses[text.gloss_starts[sentence] + links[start]]
            gloss_counts[gloss, WORDS] += change
            if form == UNIQUE or add(pairs, pack(form, gloss), change) == turning:
                gloss_counts[gloss, TABLES] += change
                totals[PAIRS] += change
                if form != UNIQUE:
                    tables[form] += change
                    # Another gloss may share the bit, so bits are cleared only when the form goes.
                    masks[form] = masks[form] | gloss_bit(gloss) if tables[form] else 0
                if form == UNIQUE or tables[form] == turning:
                    totals[FORMS] += change
                    count_word(phonotactics, start, end, change)
            start = end
