"""What a chain knows, and the counts of its two Pitman-Yor levels, with one table per type.

    P(f | e) = (n_ef - d1 + (s1 + d1 t_e) P(f)) / (n_e + s1)
    P(f)     = (m_f  - d0 + (s0 + d0 U) P_spell(f)) / (M + s0)

A form is f and a translation word e. The first term is zero for a pair or form that is not in use.
"""

from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Floats, Ints
from induction.jit import kernel
from induction.kernels.counts import add, pack
from induction.kernels.spelling import Spelling, count_word
from induction.kernels.substrings import UNIQUE, Substrings, substring_id

NULL = 0  # as a translation word and as a translation position; the others count from 1
WIDEST = 16  # longer jumps are all alike


class Text(NamedTuple):
    """Shared by the chains of a round."""

    starts: Ints  # int64[S + 1]
    forms: Substrings
    glosses: Ints  # int32, each translation with NULL in front
    gloss_starts: Ints  # int64[S + 1]
    gaps: Ints  # int8[N] of FREE, CUT or JOIN
    odds: Floats  # float32[N], a factor for each word that starts here
    reach: int  # the most gaps, other than JOINs, that a word may end or span


class Priors(NamedTuple):
    pair_discount: float = 0.9  # d1
    pair_strength: float = 100.0  # s1
    form_discount: float = 0.9  # d0
    form_strength: float = 30000.0  # s0
    null: float = 0.2


class Chain(NamedTuple):
    cuts: Flags  # [N]
    links: Ints  # int32[N], the translation position of the word that starts here
    pairs: Ints  # count table of n_ef
    form_tables: Ints  # int32[forms, 2] of m_f, and a bit (e mod 32) for each e that may be among them
    gloss_counts: Ints  # int32[vocabulary + 1, 2] of n_e, t_e
    totals: Ints  # int64[2] of M, U
    spelling: Spelling
    jumps: Floats  # float32[2 * WIDEST + 1], the weight of each width


@kernel
def count_sentence(text: Text, chain: Chain, sentence: int, change: int) -> None:
    """Add (`change` 1) or remove (-1) the sentence's words."""
    cuts, links, pairs, tables, gloss_counts, totals, spelling, _ = chain
    forms, glosses = text.forms, text.glosses[text.gloss_starts[sentence] :]
    start, last = text.starts[sentence], text.starts[sentence + 1]
    turning = max(change, 0)  # the count that a type has just after it appears or disappears
    for end in range(start + 1, last + 1):
        if end < last and not cuts[end]:
            continue
        form, gloss = substring_id(forms, start, end), glosses[links[start]]
        gloss_counts[gloss, 0] += change
        if form == UNIQUE or add(pairs, pack(form, gloss), change) == turning:
            gloss_counts[gloss, 1] += change
            totals[0] += change
            if form != UNIQUE:
                tables[form, 0] += change
                tables[form, 1] = tables[form, 1] | np.int32(1 << (gloss & 31)) if tables[form, 0] else 0
            if form == UNIQUE or tables[form, 0] == turning:
                totals[1] += change
                count_word(spelling, start, end, change)
        start = end
