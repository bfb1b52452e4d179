"""A second look at the words, each as a whole.

The search decides gap by gap. Here every span that it leaves open is weighed as a word, by how the same
string fares elsewhere and by its neighbours, and each sentence takes the spans with the most words right in
expectation. The weights are the same for every language.
"""

from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Floats, Ints, sigmoid
from induction.corpus import CUT, FREE
from induction.jit import kernel
from induction.models.joint.constants import Spans
from induction.models.joint.contexts import logit
from induction.models.joint.meanings import total
from induction.models.joint.state import Text
from induction.models.joint.words import neighbours, span_keys, word_counts


class Lattice(NamedTuple):
    """The spans that may be words, in order of their starts."""

    starts: Ints
    ends: Ints
    chances: Floats  # of being a word, by the softened belief


def reconsider(text: Text, belief: Floats, opening: Floats) -> Floats:
    """P(boundary), changed only at the gaps that the second look overturns."""
    lattice = open_spans(text, belief)
    found = evidence(text, lattice, belief, opening)
    logits = np.sum([Spans.WEIGHTS[name] * values for name, values in found.items()], axis=0)
    cuts = best_cuts(lattice, Spans.INTERCEPT + logits)
    return np.where(cuts == (belief > 0.5), belief, np.where(cuts, Spans.OVERTURNED, 1 - Spans.OVERTURNED))


def open_spans(text: Text, belief: Floats) -> Lattice:
    soft = np.where(text.gaps == FREE, sigmoid(Spans.SOFTNESS * logit(belief)), text.gaps == CUT)
    soft = np.append(soft, 1.0)
    nodes = np.flatnonzero(soft > Spans.LEAST_CUT)
    first, chances = np.arange(len(nodes) - 1), soft[nodes[:-1]]
    # A word of the belief stays however unlikely, so that every sentence has a path.
    believed, rows, width = chances > 0.5, [], 1
    while len(first):
        closing = soft[nodes[first + width]]
        kept = (chances * closing > Spans.LEAST_WORD) | believed & (closing > 0.5)
        rows.append((nodes[first[kept]], nodes[first[kept] + width], (chances * closing)[kept]))
        chances, believed = chances * (1 - closing), believed & (closing <= 0.5)
        going = (chances > Spans.LEAST_WORD) | believed
        first, chances, believed, width = first[going], chances[going], believed[going], width + 1
    columns = [np.concatenate(column) for column in zip(*rows, strict=True)]
    order = np.argsort(columns[0], kind="stable")
    return Lattice(*(column[order] for column in columns))


def evidence(text: Text, lattice: Lattice, belief: Floats, opening: Floats) -> dict[str, Floats]:
    starts, ends, chances = lattice
    keys = span_keys(text.forms, starts, ends)
    strings = np.where(keys, keys, len(text.favour) + 1 + np.arange(len(keys)))
    occurrences = np.append(1, np.bincount(text.forms.ids))[keys]
    first = np.append(opening, 1)
    uncut = np.append(0, np.cumsum(np.log1p(-Spans.OPENING * first)))
    found = {
        "belief": logit(chances),
        "edges in the opening round": logit(first[starts], 0.03) + logit(first[ends], 0.03),
        "uncut in the opening round": uncut[ends] - uncut[starts + 1],
        "share of its string": np.log((total(strings, chances) + 0.1) / (occurrences + 0.2)),
    }
    before, after = neighbours(np.append(belief > 0.5, True))
    for side, gaps, neighbour in [
        ("before", starts, (before[starts], starts)),
        ("after", ends, (ends, np.minimum(after[ends], len(belief)))),
    ]:
        company = _company(text, belief > 0.5, strings, chances, np.isin(gaps, text.starts), neighbour)
        found |= {f"{name} {side}": values for name, values in company.items()}
    return found


def _company(
    text: Text, cuts: Flags, strings: Ints, chances: Floats, at_edge: Flags, neighbour: tuple[Ints, Ints]
) -> dict[str, Floats]:
    """What lies on one side of each span: a sentence's edge, or a word of the belief."""
    keys = np.where(at_edge, 0, span_keys(text.forms, *neighbour))
    counts, elsewhere = word_counts(text.forms, cuts)[keys], total(strings, chances) - chances
    edges = total(strings, chances * at_edge) - chances * at_edge
    common = np.where(at_edge, 0, np.log(counts + 0.5) - np.average(np.log(counts + 0.5), weights=chances))
    long = np.where(at_edge, 0, np.log(np.maximum(neighbour[1] - neighbour[0], 1) * cuts.mean()))
    return {
        "often an edge": np.log((edges + 0.5) / (elsewhere * (len(text.starts) - 1) / cuts.sum() + 0.5)),
        "common word": common,
        "long word": long,
        "often a common word": total(strings, chances * common) / (elsewhere + 2),
        "often a long word": total(strings, chances * long) / (elsewhere + 2),
        "itself": 1.0 * (keys == strings),
    }


def best_cuts(lattice: Lattice, logits: Floats) -> Flags:
    """For token F, a word is worth its probability less about half the F that can be had."""
    return _best_path(lattice.starts, lattice.ends, sigmoid(logits) - Spans.COST)


@kernel
def _best_path(starts: Ints, ends: Ints, worth: Floats) -> Flags:
    gap = ends[-1]
    best, back, cuts = np.zeros(gap + 1), np.full(gap + 1, -1), np.zeros(gap, np.bool_)
    back[0] = 0
    for span in range(len(starts)):
        start, end = starts[span], ends[span]
        if back[start] >= 0 and (back[end] < 0 or best[start] + worth[span] > best[end]):
            best[end], back[end] = best[start] + worth[span], start
    while gap:
        gap = back[gap]
        cuts[gap] = True
    return cuts
