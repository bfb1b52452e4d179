"""What co-segmented words add up to: longer phrases, and a table of correspondences."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from induction.corpus import spell
from induction.transliteration.pairs import Segment


class Correspondence(NamedTuple):
    source: str
    target: str  # empty if the source is not written
    count: int  # type: ignore[assignment]
    share: float  # of this source's count


def join(segments: Sequence[Segment]) -> Segment:
    return (
        tuple(symbol for source, _ in segments for symbol in source),
        tuple(letter for _, target in segments for letter in target),
    )


def agglomerate(word: Sequence[Segment], longest: int) -> Iterator[Segment]:
    """Every run of adjacent segments with at most `longest` symbols a side, as one phrase."""
    for first in range(len(word)):
        source: tuple[str, ...] = ()
        target: tuple[str, ...] = ()
        for symbols, letters in word[first : first + longest]:
            source, target = source + symbols, target + letters
            if max(len(source), len(target)) > longest:
                break
            yield source, target


def tabulate(words: Sequence[Sequence[Segment]]) -> list[Correspondence]:
    """Sorted by source, then commonest first. Symbols that share their letters (ks as x) make one row."""
    seen = Counter(segment for word in words for segment in word)
    usual = {source: target for (source, target), _ in reversed(seen.most_common())}
    rows = Counter(segment for word in words for segment in _join_silent(word, usual))
    totals = Counter[tuple[str, ...]]()
    for (source, _), count in rows.items():
        totals[source] += count
    table = [Correspondence(spell(s), spell(t), count, count / totals[s]) for (s, t), count in rows.items()]
    return sorted(table, key=lambda row: (row.source, -row.count, row.target))


def _join_silent(word: Sequence[Segment], usual: dict[tuple[str, ...], tuple[str, ...]]) -> list[Segment]:
    """Agglomerate an unwritten symbol with a neighbour that is not written in its usual way."""
    joined = [word[0]]
    for segment in word[1:]:
        silent, other = sorted([joined[-1], segment], key=lambda item: len(item[1]))
        if not silent[1] and other[1] and other[1] != usual.get(other[0], other[1]):
            joined[-1] = join([joined[-1], segment])
        else:
            joined.append(segment)
    return joined
