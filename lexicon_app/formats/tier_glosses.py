"""The words, morphemes and glosses that hang beneath ELAN's utterances, and the utterances' own ids."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from lexicon_app.formats import languages, names
from lexicon_app.formats.documents import Mapping
from lexicon_app.formats.gloss_lines import CLASSES, GLOSSES, MOST_LINES, grouped, is_fieldlexs
from lexicon_app.formats.glosses import Beneath, GlossedWord, GlossLine, Morpheme, glossed_word
from lexicon_app.formats.tiers import Span, Tier

_IDS = frozenset({"id", "ref", "reference", "segnum"})
_SMALL = names.MORPHEMIC | {"word", "words", "wd", "w", "mot"}


class Utterances:
    """The annotations that are a file's rows, and the tiers that they are on."""

    def __init__(self, sets: dict[str, list[Tier]], spans: Sequence[Span], levels: set[Tier]) -> None:
        self.spans, self.levels = spans, levels
        self.sets = {
            name: tiers
            for name, members in sets.items()
            if (tiers := [tier for tier in members if tier.filled and self._is_beneath(tier)])
        }
        self._names = {tier: name for name, tiers in self.sets.items() for tier in tiers}
        self._rows = {span: row for row, span in enumerate(spans)}

    def beneath(self, mapping: Mapping) -> Beneath:
        whole = {name: tiers for name, tiers in self.sets.items() if not any(map(self._units, tiers))}
        columns = {name: self._column(tiers) for name, tiers in whole.items() if name not in mapping[:3]}
        ids = (cells for name, cells in columns.items() if names.words(name) & _IDS)
        labels = next(ids, None) or self._ids_above(mapping)
        lines = list(islice(self._lines(mapping), MOST_LINES))
        return Beneath(lines, [label if len(label) < 100 else "" for label in labels], columns=columns)

    def _is_beneath(self, tier: Tier) -> bool:
        ours = any(is_fieldlexs(f"{each.name} {each.type}") for each in tier.lineage)
        return not ours and not self.levels.isdisjoint(tier.lineage)

    def _units(self, tier: Tier) -> list[Tier]:
        """The tiers of words and morphemes that it hangs from, or is, the nearest first."""
        level = next(each for each in tier.lineage if each in self.levels)
        between = tier.lineage[: tier.lineage.index(level)]
        return [each for each in between if each.divides or (each.has_children and _called(each) & _SMALL)]

    def _row(self, span: Span | None) -> int | None:
        while span and span not in self._rows:
            span = span.parent
        return self._rows[span] if span else None

    def _column(self, tiers: list[Tier]) -> list[str]:
        cells = [""] * len(self.spans)
        for span in (span for tier in tiers for span in tier.spans):
            if (row := self._row(span)) is not None:
                cells[row] = span.text
        return cells

    def _ids_above(self, mapping: Mapping) -> list[str]:
        parents = {level.parent for level in self.levels}
        if all(tier and names.words(tier.name) & _IDS and tier.name not in mapping for tier in parents):
            return [span.parent.text if span.parent else "" for span in self.spans]
        return []

    def _lines(self, mapping: Mapping) -> Iterator[GlossLine]:
        for name, tiers in self.sets.items():
            glosses = [tier for tier in tiers if _called(tier) & (GLOSSES | {"gls"}) and not tier.divides]
            if name in mapping[:3] or not (glosses := list(filter(self._units, glosses))):
                continue
            rows: list[list[GlossedWord]] = [[] for _ in self.spans]
            used: set[Tier] = set()
            for tier in glosses:
                units = self._units(tier)
                classes = self._classes(units[0])
                used.update([*units, *classes])
                for row, words in self._words(tier, units, classes).items():
                    rows[row] += words
            language = languages.from_tag(tiers[0].language) or languages.from_name(names.words(name))
            yield GlossLine(name, rows, frozenset(self._names.get(tier, "") for tier in used), language)

    def _classes(self, unit: Tier) -> list[Tier]:
        found = (tier for tier in self._names if _called(tier) & CLASSES and not tier.divides)
        return [tier for tier in found if self._units(tier)[:1] == [unit]][:1]

    def _words(self, tier: Tier, units: list[Tier], classes: list[Tier]) -> dict[int, list[GlossedWord]]:
        smallest, largest = units[0], units[-1]
        glosses, kinds = _texts(tier, smallest), _texts(classes[0], smallest) if classes else {}
        parts = defaultdict(list)
        for span in smallest.spans:
            owner = _above(span, smallest.lineage.index(largest))
            parts[owner].append(Morpheme(span.text, glosses.get(span, ""), kinds.get(span, "")))
        by_row = defaultdict(list)
        for span in largest.spans:
            if (row := self._row(span)) is not None:
                by_row[row].append(span)
        if smallest is largest:
            return {row: grouped([parts[span][0] for span in spans]) for row, spans in by_row.items()}
        return {
            row: [glossed_word(span.text, morphemes=parts[span]) for span in spans]
            for row, spans in by_row.items()
        }


def _called(tier: Tier) -> frozenset[str]:
    """A type is often shared with a tier of another kind, so it counts only where the name says nothing."""
    called = names.words(tier.name)
    return called if called & (names.OTHER | names.TRANSLATION) else called | names.words(tier.type)


def _above(span: Span, steps: int) -> Span:
    for _ in range(steps):
        span = span.parent or span
    return span


def _texts(tier: Tier, unit: Tier) -> dict[Span, str]:
    return {_above(span, tier.lineage.index(unit)): span.text for span in tier.spans}
