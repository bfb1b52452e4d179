"""The linguist's decisions about symbols, and how they turn the letters as typed into phonemes."""

import unicodedata
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from induction.lookalikes import appearance
from induction.phonemes import without_tone

LONGEST_MULTIGRAPH = 4


@dataclass(frozen=True)
class Inventory:
    """The text itself is never changed."""

    multigraphs: Sequence[str] = ()
    merges: Mapping[str, str] = field(default_factory=dict)  # symbol -> the one to read instead
    ignore_tone: bool = False

    @cached_property
    def is_chained(self) -> bool:
        """Whether one rule gives what another replaces."""
        return any(self.merges.get(new, new) != new for new in self.merges.values())

    def for_its_output(self) -> "Inventory":
        """The rules for forms that have been through these already, so that none applies twice."""
        targets = set(self.merges.values()) - {""}
        merges = {old: new for old, new in self.merges.items() if old not in targets}
        whole = {target: target for target in targets if len(target) > 1}
        return Inventory([*self.multigraphs, *whole], merges | whole, self.ignore_tone)


class Rules:
    """An inventory at work on *units*, the phonemes as typed. `divide` gives a multigraph's units."""

    def __init__(self, inventory: Inventory, divide: Callable[[str], list[str]], sampa: bool) -> None:
        self._ignore_tone, self._sampa = inventory.ignore_tone, sampa
        # Look-alikes are one letter typed in two ways, so their merge holds inside longer symbols too.
        self._alike = {
            ord(old): new
            for old, new in inventory.merges.items()
            if len(old) == len(new) == 1 and appearance(old) == appearance(new)
        }
        self._merges = {self._unified(old): new for old, new in inventory.merges.items() if len(old) > 1}
        self._merges |= inventory.merges
        self._multigraphs = {*map(self._unified, inventory.multigraphs)}
        # Any merge reaches a multigraph that has no rule of its own.
        self._merged = {
            "".join(map(self._read, divide(item))) for item in self._multigraphs if item not in self._merges
        }
        # A corpus repeats a few symbols millions of times.
        self._phoneme: Callable[[str], str] = cache(self._read)
        self._multigraph: Callable[[tuple[str, ...]], str | None] = cache(self._join)

    def apply(
        self, units: Sequence[str], breaks: Container[int] = (), dropped: bool = False
    ) -> list[tuple[int, int, str]]:
        """Each phoneme, after its first unit and its end. No multigraph reaches back over a break."""
        kept, first, longest = [], 0, LONGEST_MULTIGRAPH if self._multigraphs else 1
        while first < len(units):
            end, phoneme = first + 1, self._phoneme(units[first])
            for last in range(first + 1, min(first + longest, len(units))):
                if last in breaks:
                    break
                if (joined := self._multigraph(tuple(units[first : last + 1]))) is not None:
                    end, phoneme = last + 1, joined
            if phoneme or dropped:
                kept.append((first, end, phoneme))
            first = end
        return kept

    def _join(self, units: tuple[str, ...]) -> str | None:
        """None unless they make a multigraph."""
        *head, last = units
        typed = self._unified("".join(units))
        # `ts` also takes in `tsʰ`.
        for stem, rest in ((last, ""), (last[0], last[1:])):
            listed, parts = self._unified("".join([*head, stem])), [*map(self._phoneme, [*head, stem])]
            if listed in self._multigraphs and listed in self._merges:
                return self._phoneme(typed) if typed in self._merges else self._phoneme(listed) + rest
            if listed in self._multigraphs or (all(parts) and "".join(parts) in self._merged):
                return self._phoneme(typed) if typed in self._merges else "".join(map(self._phoneme, units))
        return None

    def _read(self, symbol: str) -> str:
        if symbol not in self._merges:
            symbol = self._unified(symbol)
        symbol = self._merges.get(symbol, symbol)
        if not self._ignore_tone:
            return symbol
        toneless = "" if symbol.isdigit() and not self._sampa else without_tone(symbol)
        return symbol if toneless == symbol else self._merges.get(toneless, toneless)

    def _unified(self, symbol: str) -> str:
        return unicodedata.normalize("NFC", unicodedata.normalize("NFD", symbol).translate(self._alike))
