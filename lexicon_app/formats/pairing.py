"""Pair a transcription tier with its translation: through their common parent, or else by time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lexicon_app.formats import names, times
from lexicon_app.formats.choosing import choose
from lexicon_app.formats.documents import Choice, Mapping
from lexicon_app.formats.grid import Grid, Taken
from lexicon_app.formats.other_translations import by_language, other_languages
from lexicon_app.formats.source import Source, clean
from lexicon_app.formats.speakers import TierLayout
from lexicon_app.formats.tier_glosses import Utterances
from lexicon_app.formats.tiers import Span, Tier

_SMALLER_THAN_SENTENCES = {
    "word",
    "words",
    "wd",
    "w",
    "mot",
    "mb",
    "morph",
    "morpheme",
    "ph",
    "phone",
    "phones",
}
_OVERLAPPING_TURNS = 8  # how far back an utterance that is still going on may have started


@dataclass(eq=False, slots=True)
class Unit:
    """An utterance in the making."""

    span: Span
    tier: Tier
    end: float
    spans: list[list[Span]]  # with text, for each of `TierGrid.read`
    joined_to: "Unit | None" = None


def _unit(span: Span, tier: Tier, lines: int) -> Unit:
    return Unit(span, tier, span.end, [[] for _ in range(lines)])


@dataclass(eq=False)
class TierGrid(Grid):
    """With where its rows came from, so that an export can write to the same places."""

    tiers: Sequence[Tier] = ()
    read: Sequence[Sequence[Tier]] = ()  # for each role, then for each of `languages`
    languages: Sequence[str] = ()
    units: Sequence[Unit] = ()


def to_grid(source: Source, title: str, tiers: list[Tier], mapping: Mapping, recording: str = "") -> TierGrid:
    source.check_size(0, len(tiers))
    layout = TierLayout(title, tiers)
    chosen = choose(source, layout, Mapping(), mapping)
    others = other_languages(source, layout, chosen.parts, mapping)
    lines = [*chosen.parts, *by_language(others).values()]
    read = [list(dict.fromkeys(tier for name in parts for tier in layout.sets[name])) for parts in lines]
    # One translation says where sentences end, even if the text lacks the project's language.
    leading = 1 if read[1] or not read[3:] else 3
    units = _units(read, leading)
    spans = [(times.in_range(unit.span.start), times.in_range(unit.end)) for unit in units]
    spans = [(start, end) if (end or 0) > (start or 0) else (None, None) for start, end in spans]
    used = {tier for members in read for tier in members}
    unread = {column.name: set(layout.sets[column.name]) - used for column in layout.profiles}
    sets = {column.name: layout.sets[column.name] for column in layout.profiles}
    levels = {_level(tier, read[leading]) for tier in read[0]}
    taken = Taken(
        chosen.mapping(source)._replace(languages=others or None),
        [[_sentence(unit.spans[role]) for unit in units] for role in range(len(read))],
        [Choice(column.name, column.count, column.sample[:3], column.language) for column in layout.profiles],
        [(name, sum(tier.filled for tier in members)) for name, members in unread.items()],
        chosen.doubts + (list(_unread_speech(layout, lines)) if mapping.transcription is None else []),
    )
    return TierGrid(
        title,
        {},
        lambda row: f"{units[row].tier.name} at {units[row].span.start / 1000:.3f} s",
        taken=taken,
        ids=[clean(unit.span.id) for unit in units],
        # Where several tiers name nobody, their own names tell the voices apart.
        speakers=[unit.tier.speaker or (unit.tier.name if read[0][1:] else "") for unit in units],
        starts=[start for start, _ in spans],
        ends=[end for _, end in spans],
        recordings=[recording] * len(units),
        annotated=True,
        beneath=Utterances(sets, [unit.span for unit in units], levels).beneath,
        tiers=tiers,
        read=read,
        languages=[*by_language(others)],
        units=units,
    )


def _sentence(spans: list[Span]) -> str:
    joined = " ".join([span.text for span in spans])
    return " ".join(joined.split()) if "  " in joined else joined


def _unread_speech(layout: TierLayout, parts: list[list[str]]) -> Iterator[str]:
    near = {column for name in parts[0] for column in layout.beside(name)}
    for column in layout.profiles:
        sentences = (
            column.phrasal and column.prose > 0.5 and not column.words & (names.OTHER | names.TRANSLATION)
        )
        if (
            sentences
            and column.count > 1
            and column not in near
            and not any(column.name in chosen for chosen in parts)
        ):
            yield f"“{column.name}” has sentences at other times, and is not read. Is it another speaker's?"


def _units(read: list[list[Tier]], leading: int) -> list[Unit]:
    units: list[Unit] = []
    transcriptions, *beside = read
    loose = {(role, other) for role, others in enumerate(beside, 1) for other in others}
    for tier in transcriptions:
        level = _level(tier, read[leading])
        own = {span: _unit(span, tier, len(read)) for span in level.spans}
        for role, others in enumerate([[tier], *beside]):
            for other in others:
                if level in other.lineage:
                    units += _attach(other, other.lineage.index(level), own, role, len(read))
                    loose.discard((role, other))
        units += own.values()
    units.sort(key=lambda unit: unit.span.start)
    spoken = [unit for unit in units if unit.spans[0]]
    for role, other in sorted(loose, key=lambda pair: (pair[0], pair[1].name)):
        units += _overlap(other, _of_speaker(spoken, other, transcriptions), role, len(read), role == leading)
    return sorted((unit for unit in units if not unit.joined_to), key=lambda unit: unit.span.start)


def _level(tier: Tier, translations: list[Tier]) -> Tier:
    """The tier whose annotations are the utterances: the nearest that the translation hangs from."""
    line = tier.lineage
    for other in translations:
        for above in other.lineage:
            if above in line:
                return above
            if above.timed and above.divides:
                break  # it divides its parent in its own way
    for level in line:
        if level.divides and not names.words(f"{level.name} {level.type}") & _SMALLER_THAN_SENTENCES:
            return level
    return line[-1]


def _attach(tier: Tier, depth: int, units: dict[Span, Unit], role: int, lines: int) -> list[Unit]:
    """Add each text to the unit `depth` parents up. Returns those whose parent is missing, as units."""
    orphans = []
    for span in tier.spans:
        if not span.text:
            continue
        top = span
        for _ in range(depth):
            top = top.parent or top
        if top not in units:
            orphans.append(_unit(span, tier, lines))
        (units.get(top) or orphans[-1]).spans[role].append(span)
    return orphans


def _of_speaker(units: list[Unit], tier: Tier, transcriptions: list[Tier]) -> list[Unit]:
    """The units that a tier may translate. One that names no speaker, or a translator, serves them all."""
    speaker = tier.speaker
    own = {other for other in transcriptions if speaker and other.speaker == speaker}
    if own or (tier.label and all(other.label for other in transcriptions) and len(transcriptions) == 1):
        own = own or {other for other in transcriptions if other.label == tier.label}
        return [unit for unit in units if unit.tier in own]
    return units


def _overlap(tier: Tier, units: list[Unit], role: int, lines: int, joins: bool) -> list[Unit]:
    """Add each text to the unit that it overlaps most. Returns those that overlap none, as units."""
    starts = [unit.span.start for unit in units]
    orphans, passed = [], 0
    for span in (span for span in tier.spans if span.text):
        first = max(0, max(passed, bisect_left(starts, span.start)) - _OVERLAPPING_TURNS)
        passed = max(passed, bisect_left(starts, span.end))
        shared = {unit: _shared(span, unit.span) for unit in units[first:passed]}
        by_tier: dict[Tier, list[Unit]] = defaultdict(list)
        for unit, length in shared.items():
            if 2 * length > unit.span.end - unit.span.start:
                by_tier[unit.tier].append(unit)
        best = max(shared, key=lambda unit: _agreement(span, unit.span), default=None)
        if best is None or 4 * shared[best] <= min(span.end - span.start, best.span.end - best.span.start):
            best = _unit(span, tier, lines)
            orphans.append(best)
        elif joins and best in by_tier[best.tier]:
            best = _join(by_tier[best.tier])
        (best.joined_to or best).spans[role].append(span)
    return orphans


def _shared(first: Span, second: Span) -> float:
    return min(first.end, second.end) - max(first.start, second.start)


def _agreement(first: Span, second: Span) -> float:
    return _shared(first, second) / max(1, max(first.end, second.end) - min(first.start, second.start))


def _join(units: list[Unit]) -> Unit:
    """Make one utterance of the words or phrases that one translation covers."""
    head = units[0].joined_to or units[0]
    for unit in units[1:]:
        if unit is not head and not unit.joined_to:
            for spans, more in zip(head.spans, unit.spans, strict=True):
                spans += more
            head.end, unit.joined_to = max(head.end, unit.end), head
    return head
