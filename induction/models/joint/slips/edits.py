"""How a form may come out when it is typed or recognised: a memoryless edit model.

A channel is a matrix [typed symbol, meant symbol] of P(typed | meant). Its last symbol is nothing: what is
typed for a dropped phoneme, and meant by an added one.
"""

import numpy as np

from induction.arrays import Floats, Ints
from induction.jit import borrowing

LONGEST = 24  # phonemes in a form that may be typed otherwise
WIDEST = LONGEST + 8  # and in what is typed for it
AT_EDGE = 0.5  # a phoneme added between two words may belong to either
SLOT, TYPED, MEANT = range(3)  # columns of an alignment's steps
MOST_STEPS = LONGEST + WIDEST


def new_room() -> Floats:
    return np.zeros((LONGEST + 1, WIDEST + 1))


@borrowing
def fill(form: Ints, typed: Ints, channel: Floats, room: Floats) -> float:
    """P(typed | form). Also sets `room[j, t]` to P(typed[t:] | form[j:])."""
    nothing, size, end = len(channel) - 1, len(form), len(typed)
    room[size, end] = 1
    for t in range(end - 1, -1, -1):
        room[size, t] = room[size, t + 1] * channel[typed[t], nothing] * AT_EDGE
    for j in range(size - 1, -1, -1):
        dropped, adding = channel[nothing, form[j]], 1.0 if j else AT_EDGE
        room[j, end] = room[j + 1, end] * dropped
        for t in range(end - 1, -1, -1):
            room[j, t] = (
                room[j + 1, t + 1] * channel[typed[t], form[j]]
                + room[j + 1, t] * dropped
                + room[j, t + 1] * channel[typed[t], nothing] * adding
            )
    return room[0, 0]


@borrowing
def align(form: Ints, typed: Ints, channel: Floats, room: Floats, steps: Ints) -> int:
    """Write the likeliest steps, and return their number.

    Slot 2j + 1 is phoneme j of the form, and slot 2j the gap before it.
    """
    fill(form, typed, channel, room)
    nothing, j, t, step = len(channel) - 1, 0, 0, 0
    while j < len(form) or t < len(typed):
        kept = dropped = added = -1.0
        if j < len(form):
            dropped = room[j + 1, t] * channel[nothing, form[j]]
        if t < len(typed):
            added = room[j, t + 1] * channel[typed[t], nothing]
        if j < len(form) and t < len(typed):
            kept = room[j + 1, t + 1] * channel[typed[t], form[j]]
        means = max(kept, dropped) >= added
        types = kept >= dropped or not means
        steps[step, SLOT] = 2 * j + means
        steps[step, TYPED] = typed[t] if types else nothing
        steps[step, MEANT] = form[j] if means else nothing
        j, t, step = j + means, t + types, step + 1
    return step
