"""The base measure from phrases that occur in the same sentences (Neubig et al. 2012)."""

import numpy as np

from induction.alignment.grid import FIRST_SOURCE, FIRST_TARGET, SOURCES, TARGETS
from induction.arrays import Floats, Ints, offsets
from induction.control import Control
from induction.jit import kernel
from induction.kernels.substrings import UNIQUE, Substrings, substring_id
from induction.models.itg.text import Text

_LEAST = 0.01  # the product of a pair's conditional probabilities, below which it is dropped


def cooccurrence(text: Text, discount: float, control: Control) -> tuple[Ints, Floats]:
    """Rows of (form, gloss), and probabilities that follow the discounted P(form | gloss) P(gloss | form)."""
    forms, form_starts, form_counts = _phrases(text.forms, text.pieces[:, [FIRST_TARGET, TARGETS]], discount)
    glosses, gloss_starts, gloss_counts = _phrases(
        text.glosses, text.pieces[:, [FIRST_SOURCE, SOURCES]], discount
    )
    holders = np.repeat(np.arange(len(text.pieces)), np.diff(gloss_starts))[
        np.argsort(glosses, kind="stable")
    ]
    holder_starts, together = offsets(gloss_counts), np.zeros(len(form_counts), np.int32)
    pairs, weights = [np.empty((0, 2), np.int64)], [np.empty(0)]
    for gloss in np.flatnonzero(gloss_counts).tolist():
        control.report("Counting phrases", gloss / len(gloss_counts))
        met = _meet(holders[holder_starts[gloss] : holder_starts[gloss + 1]], forms, form_starts, together)
        shared = np.maximum(together[met] - discount, 0)
        together[met] = 0
        weight = shared**2 / ((form_counts[met] - discount) * (gloss_counts[gloss] - discount))
        kept = np.flatnonzero(weight >= _LEAST)
        pairs.append(np.column_stack([met[kept], np.full(len(kept), gloss)]))
        weights.append(weight[kept])
    joined = np.concatenate(weights)
    return np.concatenate(pairs), joined / joined.sum()


def _phrases(index: Substrings, spans: Ints, discount: float) -> tuple[Ints, Ints, Ints]:
    """Each piece's common phrases end to end, where each piece's begin, and how many pieces have each."""
    ids, starts = np.empty(len(index.ids), np.int32), np.zeros(len(spans) + 1, np.int64)
    _list_phrases(index, spans.copy(), np.full(len(index.where), -1), ids, starts)
    ids = ids[: starts[-1]]
    counts = np.bincount(ids, minlength=len(index.where))
    counts[counts <= discount] = 0
    kept = np.flatnonzero(counts[ids])
    return ids[kept], np.searchsorted(kept, starts), counts


@kernel
def _list_phrases(index: Substrings, spans: Ints, latest: Ints, ids: Ints, starts: Ints) -> None:
    used = 0
    for piece in range(len(spans)):
        first, length = spans[piece]
        last = first + length
        for start in range(first, last):
            for end in range(start + 1, last + 1):
                phrase = substring_id(index, start, end)
                if phrase == UNIQUE:
                    break
                if latest[phrase] != piece:
                    latest[phrase], ids[used] = piece, phrase
                    used += 1
        starts[piece + 1] = used


@kernel
def _meet(pieces: Ints, forms: Ints, starts: Ints, together: Ints) -> Ints:
    """Count the forms of these pieces in `together`, and list them."""
    met, used = np.empty(len(together), np.int64), 0
    for piece in pieces:
        for place in range(starts[piece], starts[piece + 1]):
            if together[forms[place]] == 0:
                met[used] = forms[place]
                used += 1
            together[forms[place]] += 1
    return met[:used]
