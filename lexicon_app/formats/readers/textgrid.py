"""Praat TextGrids, in the long and the short text form."""

import re
from collections import Counter

from lexicon_app.formats import conventions, pairing, trigraphs
from lexicon_app.formats.documents import FormatError, Mapping, Skipped
from lexicon_app.formats.grid import Grid, numbered
from lexicon_app.formats.source import Source, clean
from lexicon_app.formats.tiers import Span, Tier

# Praat reads only strings and free-standing numbers; all else, such as `xmin =` and `[3]`, is comment.
_VALUE = re.compile(r'"((?:[^"]++|"")*+)"|(?<![^\s=])(-?\d[\d.eE+-]*+)(?!\S)|![^\n]*', re.ASCII)


class _Values:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.matches = (match for match in _VALUE.finditer(source.text) if match.lastindex)
        self.position = 0
        self.coded = "\\" in source.text and trigraphs.are_used(source.text.replace('""', '"'))

    def text(self) -> str:
        text = clean(self._next(1, "a text in quotation marks").replace('""', '"'))
        return trigraphs.decode(text) if self.coded else text

    def number(self) -> float:
        value = self._next(2, "a number")
        try:
            return max(-1e9, min(float(value), 1e9))
        except ValueError:
            raise self.error(f"“{value}” is not a number") from None

    def error(self, cause: str) -> FormatError:
        line = self.source.text.count("\n", 0, self.position) + 1
        return self.source.error(cause, f"line {line}")

    def _next(self, group: int, expected: str) -> str:
        match = next(self.matches, None)
        if not match:
            raise self.error("the TextGrid ends too early")
        self.position = match.start()
        if match.lastindex != group:
            raise self.error(f"{expected} is expected here")
        return match[group]


def read(source: Source, mapping: Mapping) -> Grid:
    values = _Values(source)
    _, kind = values.text(), values.text()
    if kind != "TextGrid":
        raise source.error(f"this is a Praat {kind}, not a TextGrid")
    _, _, count = values.number(), values.number(), int(values.number())
    source.check_size(0, count)
    skipped: list[Skipped] = []
    tiers = [_tier(values, skipped) for _ in range(count)]
    for tier, name in zip(tiers, numbered(tier.name or "unnamed" for tier in tiers), strict=True):
        tier.name = name
    grid = pairing.to_grid(source, "TextGrid", tiers, mapping)
    grid.skipped += skipped
    return grid


def _tier(values: _Values, skipped: list[Skipped]) -> Tier:
    kind, name = values.text(), values.text()
    _, _, count = values.number(), values.number(), int(values.number())
    values.source.check_size(count, 1)
    spans = []
    unread: Counter[str] = Counter()
    for _ in range(count):
        start = values.number()
        end = values.number() if kind == "IntervalTier" else start
        if (text := values.text()) in conventions.PAUSES:
            unread["pauses"] += 1
        elif text and end > start:
            spans.append(Span(text, 1000 * start, 1000 * end))
        elif text:  # points mark tones and events, never speech
            unread["points"] += 1
    skipped += [Skipped(name, f"{kind} ({number:,})") for kind, number in unread.items()]
    return Tier(name, sorted(spans, key=lambda span: span.start))
