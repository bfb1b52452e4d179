"""Carry a sentence's correction into the annotations or words that it was read from."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from lexicon_app.formats.source import clean


def corrected(pieces: Sequence[str], read: str, now: str) -> list[str]:
    """What reading took off, such as a speaker's prefix, fillers and quotes, stays where it was."""
    if not now or not read:
        return [now, *[""] * (len(pieces) - 1)]
    owners = [number for number, piece in enumerate(pieces) for _ in clean(piece).split()]
    written, old, new = [word for piece in pieces for word in clean(piece).split()], read.split(), now.split()
    if not written:
        return [now, *pieces[1:]]
    becomes: list[list[str]] = [[] for _ in old]
    for before, after in _blocks(old, new):
        becomes[before.start if before else max(before.start - 1, 0)] += new[after.start : after.stop]
    changed = set()
    for own, taken in _blocks(written, old):
        was, fresh = (
            " ".join(old[at] for at in taken),
            " ".join(word for at in taken for word in becomes[at]),
        )
        if was == fresh:
            continue
        first = own.start if own else max(own.start - 1, 0)
        text = " ".join(written[at] for at in own)
        if own:
            written[first : own.stop] = [""] * len(own)
        written[first] += " " + (text.replace(was, fresh, 1) if was in text else fresh)
        changed |= {owners[at] for at in (first, *own)}
    words: list[list[str]] = [[] for _ in pieces]
    for owner, word in zip(owners, written, strict=True):
        words[owner] += word.split()
    return [" ".join(words[at]) if at in changed else piece for at, piece in enumerate(pieces)]


def _blocks(first: list[str], second: list[str]) -> Iterator[tuple[range, range]]:
    """Stretches that stand for one another, word by word where there are as many on both sides."""
    for _, start, stop, other, end in SequenceMatcher(None, first, second).get_opcodes():
        if stop - start == end - other:
            for step in range(stop - start):
                yield range(start + step, start + step + 1), range(other + step, other + step + 1)
        else:
            yield range(start, stop), range(other, end)
