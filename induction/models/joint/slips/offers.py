"""The forms that a sentence may hold, and how likely each is given its translation.

    P(f | sentence) = mean over its translation words e, and NULL, of  w(n_ef) / (n_e + s) + b_e P(f)
    P(f)            = w(n_f) / n + b P_phon(f)

w discounts a count, and each b is what the discounts leave over.
"""

from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.jit import borrowing, inline, kernel
from induction.kernels.counts import COUNT, add, claim, extend, get, new_table, pack
from induction.models.joint.constants import Slips
from induction.models.joint.slips.edits import LONGEST
from induction.models.joint.slips.reading import Forms, Reading, spelling
from induction.models.joint.state import NULL

_BEGINNING = -1  # in `Lexicon.by_key`, for what only begins a form
_WINDOW, _STRIDE = 63, 36  # a sentence is searched in overlapping stretches that fit the bits of a number
_UNSEEN, _LISTED, _FOUND = range(3)


class Lexicon(NamedTuple):
    forms: Forms
    by_key: Ints  # a table from the key of a form's phonemes to its number plus one
    listed: Ints  # each gloss's commonest forms; NULL's are the commonest of all
    list_starts: Ints
    pairs: Ints  # count table of n_ef
    pairs_in_use: Ints  # [1]
    form_counts: Ints  # n_f
    gloss_shares: Floats  # 1 / (n_e + s)
    backoffs: Floats  # b_e
    share: float  # 1 / n
    novel: float  # b
    discount: float


class Offers(NamedTuple):
    forms: Ints
    weights: Floats
    marks: Ints  # [form], _UNSEEN between sentences
    masks: Ints  # [symbol], a bit for each place where the stretch has it
    rows: Ints  # [edits], a bit for each place where a match ends


def new_lexicon(
    reading: Reading, glosses: Ints, votes: Ints, vocabulary: int, random: np.random.Generator
) -> Lexicon:
    """Each word has a gloss, and counts `votes` times."""
    keys, pair = np.unique(reading.tokens << 32 | glosses, return_inverse=True)
    counts, form, gloss = np.bincount(pair, votes).astype(np.int64), keys >> 32, keys & 0xFFFFFFFF
    form_counts = np.bincount(reading.tokens, votes).astype(np.int64)
    shares = 1 / (np.bincount(glosses, votes, vocabulary) + Slips.GLOSS_STRENGTH)
    backoffs = 1 - shares * np.bincount(gloss, counts**2 / (counts + Slips.DISCOUNT), vocabulary)
    backoffs[NULL] = 1
    novel = 1 - (form_counts**2 / (form_counts + Slips.DISCOUNT)).sum() / votes.sum()

    fits = np.diff(reading.forms.starts) <= LONGEST
    rows = np.lexsort([random.random(len(keys)), -counts, gloss])
    rows = rows[fits[form[rows]] & (gloss[rows] != NULL)]
    rows = rows[np.arange(len(rows)) - np.searchsorted(gloss[rows], gloss[rows]) < Slips.FORMS_OF_GLOSS]
    commonest = np.flatnonzero(fits)[np.argsort(-form_counts[fits], kind="stable")[: Slips.COMMONEST_FORMS]]
    ends = len(commonest) + np.searchsorted(gloss[rows], np.arange(vocabulary), side="right")

    by_key, pairs = new_table(len(reading.forms.phonemes)), new_table(len(keys))
    _fill_tables(reading.forms, by_key, keys, counts, pairs)
    return Lexicon(
        reading.forms,
        by_key,
        listed=np.append(commonest, form[rows]),
        list_starts=np.append(0, ends),
        pairs=pairs,
        pairs_in_use=np.array([len(keys)]),
        form_counts=form_counts,
        gloss_shares=shares,
        backoffs=backoffs.astype(float),
        share=1 / votes.sum(),
        novel=novel,
        discount=Slips.DISCOUNT,
    )


def new_offers(lexicon: Lexicon, symbols: int) -> Offers:
    size = len(lexicon.form_counts)
    forms, marks, masks, rows = (np.zeros(room, np.int64) for room in (size, size, symbols, LONGEST))
    return Offers(forms, np.zeros(size), marks, masks, rows)


@kernel
def _fill_tables(forms: Forms, by_key: Ints, keys: Ints, counts: Ints, pairs: Ints) -> None:
    for form in range(len(forms.starts) - 1):
        phonemes, key = spelling(forms, form), 0
        for length in range(1, min(len(phonemes), LONGEST) + 1):
            key = extend(key, phonemes[length - 1])
            slot = claim(by_key, key)
            by_key[slot, COUNT] = form + 1 if length == len(phonemes) else by_key[slot, COUNT] or _BEGINNING
    for row in range(len(keys)):
        add(pairs, keys[row], counts[row])


@inline
def linked(lexicon: Lexicon, form: int, gloss: int) -> float:
    count = get(lexicon.pairs, pack(form, gloss))
    return count * count / (count + lexicon.discount) * lexicon.gloss_shares[gloss]


@inline
def unlinked(lexicon: Lexicon, form: int) -> float:
    count = lexicon.form_counts[form]
    return count * count / (count + lexicon.discount) * lexicon.share


@borrowing
def offer(typed: Ints, glosses: Ints, lexicon: Lexicon, backoff: float, tolerance: float, out: Offers) -> int:
    """Write the listed forms that the sentence nearly has, and any that it has. Returns their number."""
    size = 0
    for gloss in glosses:
        for form in lexicon.listed[lexicon.list_starts[gloss] : lexicon.list_starts[gloss + 1]]:
            if out.marks[form] == _UNSEEN:
                out.marks[form], out.forms[size] = _LISTED, form
                size += 1
    for first in range(0, max(len(typed) - _WINDOW + _STRIDE, 1), _STRIDE):
        out.masks[:] = 0
        for place in range(first, min(first + _WINDOW, len(typed))):
            out.masks[typed[place]] |= 2 << (place - first)
        for form in out.forms[:size]:
            if out.marks[form] == _LISTED and _occurs(spelling(lexicon.forms, form), tolerance, out):
                out.marks[form] = _FOUND
    kept = 0
    for form in out.forms[: _add_exact(typed, lexicon, out, size)]:
        if out.marks[form] == _FOUND and lexicon.form_counts[form]:
            weight = backoff * unlinked(lexicon, form)
            for gloss in glosses[1:]:
                weight += linked(lexicon, form, gloss)
            out.forms[kept], out.weights[kept] = form, weight / len(glosses)
            kept += 1
        out.marks[form] = _UNSEEN
    return kept


@borrowing
def _occurs(form: Ints, tolerance: float, offers: Offers) -> bool:
    """Whether the stretch holds the form with few enough edits (Wu and Manber 1992)."""
    rows, most = offers.rows, int(tolerance * (len(form) + 0.9))
    rows[: most + 1] = -1
    for phoneme in form:
        mask, with_fewer = offers.masks[phoneme], 0
        for edits in range(most + 1):
            old = rows[edits]
            rows[edits] = (old << 1) & mask | with_fewer
            with_fewer = old | (old | rows[edits]) << 1
    return rows[most] != 0


@borrowing
def _add_exact(typed: Ints, lexicon: Lexicon, out: Offers, size: int) -> int:
    for start in range(len(typed)):
        key = 0
        for phoneme in typed[start : start + LONGEST]:
            key = extend(key, phoneme)
            found = get(lexicon.by_key, key)
            if not found:
                break
            if found != _BEGINNING and out.marks[found - 1] == _UNSEEN:
                out.marks[found - 1], out.forms[size] = _FOUND, found - 1
                size += 1
    return size
