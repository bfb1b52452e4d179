"""Which stored utterance each record of an uploaded file is."""

import hashlib
import re
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count, pairwise
from operator import attrgetter

import regex

from lexicon_app.formats.documents import Record

_TRANSCRIPTION = attrgetter("transcription")
_ID = attrgetter("source_id")
_RELABELLED = attrgetter("transcription", "translation", "start_ms")
# Content comes before the id, since a row added to a spreadsheet renumbers those below it.
_KEYS: Sequence[Callable[[Record], Hashable]] = (
    lambda record: record.source_id and (record.source_id, record.transcription),
    lambda record: (record.transcription, record.translation, record.speaker, record.start_ms),
    lambda record: (record.transcription, record.translation),
    lambda record: record.source_id and record.translation and (record.source_id, record.translation),
    _TRANSCRIPTION,
    lambda record: record.translation,
    lambda record: tuple(record.other_translations.items()),
    _RELABELLED,
    _ID,
)
_ALIKE = 0.7  # of two sentences' pairs of letters
_SHIFT = 2  # places by which added and removed sentences may have moved a changed one
# What browsers, file managers and people add to the name of a copy.
_COPY = re.compile(
    r"(?:[ _-]*(?:\(\d+\)|copy(?: \d+)?|copie|copia|kopie|v\d+|new|edited|final))+(?=\.\w+$|$)"
)
_UNSPOKEN = regex.compile(r"[\s\p{P}|]")
TELLING = 10  # sentences; fewer are shared too easily for a text to be known by them alone


def match(
    stored: Sequence[Record],
    uploaded: Sequence[Record],
    versions: Callable[[int], Iterable[str]] = lambda _: (),
    withdrawn: Collection[int] = (),
) -> dict[int, int]:
    """Positions in `uploaded` to positions in `stored`. Repeats pair off in order.

    `versions` gives the other transcriptions that a stored one has had, by which it is known too. Nobody sees
    a change to the `withdrawn` ones, so a record that names another speaker is one of them only if all else
    is the same.
    """
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    free, waiting = list(range(len(stored))), list(range(len(uploaded)))
    for key in _KEYS:
        if not free or not waiting or (key is _ID and _renumbered(stored, uploaded, pairs)):
            break
        by_key: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        known = [(old, key(stored[old])) for old in free]
        known += [
            (old, version) for old in (free if key is _TRANSCRIPTION else ()) for version in versions(old)
        ]
        for old, value in known:
            tied = old in withdrawn and key is not _RELABELLED
            for place in [(name, value, tied) for name in {stored[old].speaker, ""}] if tied else [value]:
                by_key[place].append(old)
        for new in waiting:
            value = key(uploaded[new])
            speaker, shown = uploaded[new].speaker, by_key.get(value)
            hidden = by_key.get((speaker, value, True)) if withdrawn else None
            for candidates in ((hidden, shown) if speaker else (shown, hidden)) if value else ():
                while candidates and new not in pairs:
                    if (old := candidates.popleft()) not in taken:
                        pairs[new] = old
                        taken.add(old)
        free, waiting = (
            [old for old in free if old not in taken],
            [new for new in waiting if new not in pairs],
        )
    # In a file that keeps the ids, another id means another sentence.
    by_id = any(stored[old].source_id == uploaded[new].source_id != "" for new, old in pairs.items())
    by_id = by_id and not _renumbered(stored, uploaded, pairs)
    alike = [
        (-score, shift, new, old)
        for shift, new, old in (_in_same_place(len(stored), len(uploaded), pairs) if free and waiting else ())
        if not (by_id and stored[old].source_id and uploaded[new].source_id)
        and (old not in withdrawn or uploaded[new].speaker in (stored[old].speaker, ""))
        and (score := _likeness(stored[old], uploaded[new], versions(old))) >= _ALIKE
    ]
    for *_, new, old in sorted(alike):
        if new not in pairs and old not in taken:
            pairs[new] = old
            taken.add(old)
    return pairs


def _renumbered(stored: Sequence[Record], uploaded: Sequence[Record], pairs: dict[int, int]) -> bool:
    """Whether a sentence has taken another's id, so that ids alone tell nothing."""
    before, after = ({record.source_id for record in side} - {""} for side in (stored, uploaded))
    ids = ((stored[old].source_id, uploaded[new].source_id) for new, old in pairs.items())
    return any(was != now and (now in before or was in after) for was, now in ids)


def _in_same_place(stored: int, uploaded: int, pairs: dict[int, int]) -> Iterator[tuple[int, int, int]]:
    """Leftovers that are about as far from the same matched neighbour, with the difference in distance."""
    own = {old: old for old in pairs.values()}
    for step in (1, -1):
        gaps = _gaps(range(stored)[::step], own)
        for neighbour, records in _gaps(range(uploaded)[::step], pairs).items():
            rows = gaps.get(neighbour, [])
            for at, new in enumerate(records):
                for near in range(max(at - _SHIFT, 0), min(at + _SHIFT + 1, len(rows))):
                    yield abs(near - at), new, rows[near]


def _gaps(positions: range, matched: dict[int, int]) -> dict[int | None, list[int]]:
    """The unmatched positions, by the stored sentence that they follow."""
    gaps, neighbour = defaultdict(list), None
    for at in positions:
        if at in matched:
            neighbour = matched[at]
        else:
            gaps[neighbour].append(at)
    return dict(gaps)


def _likeness(old: Record, new: Record, versions: Iterable[str]) -> float:
    for was, now in ((old.speaker, new.speaker), (old.recording, new.recording)):
        if was and now and was != now:
            return 0
    if old.translation and new.translation and _shared(old.translation, new.translation) < _ALIKE:
        return 0
    return max(_shared(text, new.transcription) for text in {old.transcription, *versions})


def _shared(one: str, other: str) -> float:
    first, second = _letter_pairs(one), _letter_pairs(other)
    both, size = 2 * len(first & second), len(first) + len(second)
    one_letter = size - both <= min(both, 4)  # which is much of a short word
    return max(both / size, _ALIKE * one_letter)


@lru_cache(maxsize=64)
def _letter_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(f" {spoken(text).casefold()} "))


def related(stored: Sequence[Record], uploaded: Sequence[Record]) -> bool:
    """Whether an upload is a version of a stored text, and not another one with the same file name."""
    if len(stored) == len(uploaded) == 1 and stored[0].source_id == uploaded[0].source_id != "":
        return True
    # Translations prove nothing, since every speaker may be given the same prompts.
    before, after = ({record.speaker for record in side} - {""} for side in (stored, uploaded))
    transcriptions = {record.transcription for record in uploaded}
    kept = sum(record.transcription in transcriptions for record in stored)
    return 2 * kept >= len(stored) and not (before and after and before.isdisjoint(after))


def bare(records: Sequence[Record]) -> list[Record]:
    """Without the spaces, word marks and punctuation that another program does not give back."""
    return [record._replace(transcription=spoken(record.transcription)) for record in records]


def spoken(transcription: str) -> str:
    return _UNSPOKEN.sub("", transcription)


def digest_of(transcription: str, salt: object) -> str:
    """By which a sentence is known again after it has been deleted."""
    return hashlib.blake2b(f"{salt}\n{spoken(transcription)}".encode(), digest_size=8).hexdigest()


def is_excerpt(stored: Sequence[Record], uploaded: Sequence[Record]) -> bool:
    """As a version from before the text grew is."""
    return len(uploaded) >= TELLING and related(uploaded, stored)


def original_name(name: str) -> str:
    return _COPY.sub("", name.casefold())


def numbered_names(name: str) -> Iterator[str]:
    yield name[:240]
    yield from (f"{name[:240]} ({number})" for number in count(2))
