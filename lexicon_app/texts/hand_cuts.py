"""Keeping cuts in their places while the text around them, or its reading, changes."""

import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate

from induction.errors import InductionError
from induction.transcription import Transcriber
from lexicon_app.models import Utterance

_LARGEST_COMPARISON = 10**6  # the changed stretches' lengths, multiplied


def carry_cuts(utterance_id: int, before: str, after: str) -> None:
    """Its transcription has changed, so the cuts are flagged until the linguist has checked them."""
    marked = Utterance.objects.filter(pk=utterance_id, hand_cuts__isnull=False)
    for cuts in marked.values_list("hand_cuts", flat=True):
        marked.update(hand_cuts=carried(cuts or [], before, after), cuts_outdated=True)


def carried(cuts: Sequence[int], before: str, after: str) -> list[int]:
    """Each cut stays in front of its word. Where that word now begins otherwise, it stays behind the last."""
    edits = _edits(before, after)
    starts = [old for old, *_ in edits]
    moved = set()
    for cut in cuts:
        old, new, same = edits[bisect_right(starts, max(cut, 0)) - 1]
        place = new + (cut - old if same else 0)
        # Letters that were typed in front of a word that follows a space are that word's.
        if same and cut == old and before[cut - 1 : cut].isspace():
            while place > 0 and place <= len(after) and not after[place - 1].isspace():
                place -= 1
        moved.add(place)
    return sorted(moved - {0})


def run_cuts(transcriber: Transcriber, phonemes: Sequence[str], forms: Sequence[str]) -> list[int]:
    """The phoneme positions at which a run's words begin, even if it read the sentence otherwise."""
    try:
        return transcriber.cuts(phonemes, forms)
    except InductionError:
        before, after = [*map(_letters, forms)], [*map(_letters, phonemes)]
    moved = carried([*accumulate(map(len, before[:-1]))], "".join(before), "".join(after))
    ends = [*accumulate(map(len, after))]
    return sorted({bisect_right(ends, offset) for offset in moved} - {0, len(ends)})


def _letters(text: str) -> str:
    """Without diacritics, which would only mislead a comparison."""
    return "".join(each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))


def carried_spans(spans: Sequence[tuple[int, int]], before: str, after: str) -> list[int]:
    """Where each stretch of the text now begins. One that is still whole is never taken apart."""
    edits = _edits(before, after)
    starts = [old for old, *_ in edits]

    def moved(offset: int) -> int:
        old, new, same = edits[bisect_right(starts, offset) - 1]
        return new + (offset - old if same else 0)

    def found(start: int, end: int) -> int:
        # A comparison may match a word's first or last letters with those of a neighbour.
        places = moved(start), max(moved(end - 1) + 1 - (end - start), 0)
        return next((place for place in places if after.startswith(before[start:end], place)), places[0])

    return [found(*span) for span in spans]


def _shared_start(one: str, other: str) -> int:
    differing = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _edits(before: str, after: str) -> list[tuple[int, int, bool]]:
    """Where each stretch begins in both texts, and whether it is the same in both."""
    head = _shared_start(before, after)
    tail = _shared_start(before[head:][::-1], after[head:][::-1])
    old, new = before[head : len(before) - tail], after[head : len(after) - tail]
    steps = [("replace", 0, 0, 0, 0)]
    if len(old) * len(new) <= _LARGEST_COMPARISON:
        steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()  # type: ignore[assignment]
    middle = [(head + start, head + other, step == "equal") for step, start, _, other, _ in steps]
    return [(0, 0, True), *middle, (len(before) - tail, len(after) - tail, True)]
