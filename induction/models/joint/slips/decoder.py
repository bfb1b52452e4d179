"""Reading each sentence anew as words of the others, which it may spell imperfectly, and as new words.

Words are independent given the translation. So the forward pass can draw the word that ends at each gap, and
the backward pass has only to follow those, drawing where each begins.
"""

from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Floats, Ints
from induction.corpus import CUT, JOIN
from induction.jit import borrowing
from induction.kernels.counts import add, pack
from induction.kernels.lattice import choose
from induction.kernels.phonotactics import STEP, STOP, Phonotactics, new_predictions, predict
from induction.models.joint.slips.edits import AT_EDGE, LONGEST, WIDEST, fill, new_room
from induction.models.joint.slips.offers import Lexicon, Offers, linked, new_offers, offer, unlinked
from induction.models.joint.slips.reading import spelling

NOVEL = -1  # as a form: the word is new, and is taken as typed
_PAD = 2  # states before the first form's, so that every state can look two back
_SMALLEST = 1e-200  # so that a very long word is unlikely, not impossible


class Typed(NamedTuple):
    phonemes: Ints
    starts: Ints
    given: Ints
    glosses: Ints  # each translation with NULL in front
    gloss_starts: Ints
    phonotactics: Phonotactics
    tolerance: float  # the share of a form's phonemes that may be wrong
    greedy: bool  # whether to take the likeliest of each choice, and not draw


class Choices(NamedTuple):
    """[N], each good at a word's first phoneme, and `glosses` at its others too."""

    cuts: Flags
    forms: Ints
    glosses: Ints
    shares: Floats  # P(form), given where the word ends


class States(NamedTuple):
    """Each offered form has a state to enter by, and then one for each phoneme."""

    entries: Ints  # [offer + 1]
    symbols: Ints
    dropping: Floats
    adding: Floats  # a factor for a phoneme added after this state's
    alpha: Floats  # [2, state], before and after a typed phoneme


class Gaps(NamedTuple):
    predictions: Floats  # of the phonotactics
    novel: Floats  # the forward probability of the new word that begins here, so far
    logs: Floats  # log P(the phonemes before, with a word ending here)
    forms: Ints  # the word that ends here
    starts: Ints  # where it begins, if it is new
    shares: Floats


class Workspace(NamedTuple):
    offers: Offers
    states: States
    gaps: Gaps
    weights: Floats
    room: Floats


def new_workspace(typed: Typed, lexicon: Lexicon) -> Workspace:
    forms, gaps = len(lexicon.form_counts), int(np.diff(typed.starts).max()) + 1
    size = _PAD + forms + len(lexicon.forms.phonemes)
    (novel, logs, shares), ends = np.zeros((3, gaps)), np.zeros((2, gaps), np.int64)
    dropping, adding = np.zeros((2, size))
    return Workspace(
        new_offers(lexicon, typed.phonotactics.symbols),
        States(np.full(forms + 1, _PAD), np.zeros(size, np.uint32), dropping, adding, np.zeros((2, size))),
        Gaps(new_predictions(typed.phonotactics, gaps), novel, logs, ends[0], ends[1], shares),
        np.zeros(forms + gaps + np.diff(typed.gloss_starts).max()),
        new_room(),
    )


@borrowing
def decode(
    typed: Typed,
    lexicon: Lexicon,
    choices: Choices,
    work: Workspace,
    sentences: Ints,
    channel: Floats,
    random: np.random.Generator,
) -> None:
    for sentence in sentences:
        start, end = typed.starts[sentence], typed.starts[sentence + 1]
        glosses, backoff = typed.glosses[typed.gloss_starts[sentence] : typed.gloss_starts[sentence + 1]], 0.0
        for gloss in glosses:
            backoff += lexicon.backoffs[gloss]
        _count(lexicon, choices, start, end, -1)
        offers = offer(typed.phonemes[start:end], glosses, lexicon, backoff, typed.tolerance, work.offers)
        predict(typed.phonotactics, start, end, work.gaps.predictions)
        _lay_out(lexicon, channel, work, offers)
        _forward(typed, channel, work, start, end, offers, backoff * lexicon.novel / len(glosses), random)
        gap = end
        while gap > start:
            first, form = _begin(typed, lexicon, channel, work, start, gap, random)
            gloss = choices.glosses[(first + gap) // 2]
            if form != NOVEL:
                work.weights[0] = backoff * unlinked(lexicon, form)
                for j in range(1, len(glosses)):
                    work.weights[j] = linked(lexicon, form, glosses[j])
                j = _pick(work.weights, len(glosses), typed.greedy, random)
                gloss = glosses[j] if j else gloss  # with no evidence, keep the aligner's link
            choices.cuts[first:gap], choices.glosses[first:gap] = False, gloss
            choices.cuts[first], choices.forms[first] = True, form
            choices.shares[first], gap = work.gaps.shares[gap - start], first
        _count(lexicon, choices, start, end, 1)


@borrowing
def _count(lexicon: Lexicon, choices: Choices, start: int, end: int, change: int) -> None:
    for gap in range(start, end):
        if choices.cuts[gap] and choices.forms[gap] != NOVEL:
            lexicon.form_counts[choices.forms[gap]] += change
            if add(lexicon.pairs, pack(choices.forms[gap], choices.glosses[gap]), change) == max(change, 0):
                lexicon.pairs_in_use[0] += change


@borrowing
def _lay_out(lexicon: Lexicon, channel: Floats, work: Workspace, offers: int) -> None:
    entries, symbols, dropping, adding, alpha = work.states
    nothing = len(channel) - 1
    for number in range(offers):
        state = entries[number]
        symbols[state], dropping[state], alpha[0, state] = nothing, 0, work.offers.weights[number]
        for phoneme in spelling(lexicon.forms, work.offers.forms[number]):
            state += 1
            symbols[state], dropping[state] = phoneme, channel[nothing, phoneme]
            adding[state], alpha[0, state] = 1, 0
        adding[state], entries[number + 1] = AT_EDGE, state + 1


@borrowing
def _forward(
    typed: Typed,
    channel: Floats,
    work: Workspace,
    origin: int,
    end: int,
    offers: int,
    novelty: float,
    random: np.random.Generator,
) -> None:
    entries, dropping, gaps, weights = work.states.entries, work.states.dropping, work.gaps, work.weights
    history = gaps.predictions.shape[1] - 1
    gaps.novel[0], gaps.logs[0] = novelty, 0
    first = opened = 0  # the earliest and the latest gap where a new word may have begun
    total = 1.0
    for gap in range(1, end - origin + 1):
        alpha = work.states.alpha[gap % 2]
        _advance(work.states, offers, gap % 2, channel[typed.phonemes[origin + gap - 1]], 1 / total)
        for start in range(first, gap):
            gaps.novel[start] *= gaps.predictions[gap - 1, min(gap - 1 - start, history), STEP] / total
        given = typed.given[origin + gap] if origin + gap < end else CUT
        if given == JOIN:
            gaps.novel[gap], gaps.logs[gap], total = 0, -np.inf, 1.0
            continue
        for number in range(offers):
            last = entries[number + 1] - 1
            weights[number] = alpha[last] + alpha[last - 1] * dropping[last]
        for start in range(first, gap):
            stop = gaps.predictions[gap, min(gap - start, history), STOP]
            weights[offers + start - first] = gaps.novel[start] * stop
        weights[offers + opened - first] += _SMALLEST
        total = weights[: offers + gap - first].sum()
        pick = _pick(weights, offers + gap - first, typed.greedy, random)
        gaps.forms[gap] = work.offers.forms[pick] if pick < offers else NOVEL
        gaps.starts[gap], gaps.shares[gap] = first + pick - offers, weights[pick] / total
        gaps.novel[gap], gaps.logs[gap] = novelty * total, gaps.logs[opened] + np.log(total)
        first, opened = max(first, gap - LONGEST), gap
        if given == CUT:
            alpha[: entries[offers]], first = 0, gap
        for number in range(offers):
            alpha[entries[number]] += total * work.offers.weights[number]


@borrowing
def _advance(states: States, offers: int, turn: int, typing: Floats, scale: float) -> None:
    """Take in one typed phoneme. No two phonemes in a row are dropped."""
    entries, symbols, dropping, adding, alpha = states
    old, new, added = alpha[1 - turn], alpha[turn], typing[len(typing) - 1]
    for back in range(entries[offers] - _PAD):
        arriving = (old[back + 1] + old[back] * dropping[back + 1]) * typing[symbols[back + 2]]
        new[back + 2] = (arriving + old[back + 2] * adding[back + 2] * added) * scale
    for entry in entries[:offers]:
        new[entry] = old[entry] * added * AT_EDGE * scale


@borrowing
def _begin(
    typed: Typed,
    lexicon: Lexicon,
    channel: Floats,
    work: Workspace,
    origin: int,
    end: int,
    random: np.random.Generator,
) -> tuple[int, int]:
    """The start and the form of the word that ends here."""
    form, logs = work.gaps.forms[end - origin], work.gaps.logs
    if form == NOVEL:
        return origin + work.gaps.starts[end - origin], form
    phonemes, first = spelling(lexicon.forms, form), end - 1
    while typed.given[first] != CUT and end - first < len(phonemes) + WIDEST - LONGEST:
        first -= 1
    fill(phonemes, typed.phonemes[first:end], channel, work.room)
    for gap in range(first, end):
        work.weights[gap - first] = work.room[0, gap - first] * np.exp(
            logs[gap - origin] - logs[end - origin]
        )
    start = first + _pick(work.weights, end - first, typed.greedy, random)
    while typed.given[start] == JOIN:  # a given word that is too long for this form
        start, form = start - 1, NOVEL
    return start, form


@borrowing
def _pick(weights: Floats, count: int, greedy: bool, random: np.random.Generator) -> int:
    if not greedy:
        return choose(weights, count, random)
    best, most = 0, weights[0]
    for item in range(count):
        if weights[item] > most:
            best, most = item, weights[item]
    return best
