"""A sentence as the editor shows it: its phonemes, and the gaps in which a word may begin."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from induction.transcription import Transcriber
from lexicon_app.models import Utterance
from lexicon_app.texts.hand_cuts import run_cuts


class Piece(NamedTuple):
    """A phoneme, or one letter of a multigraph, since a word may end inside what looks like one."""

    text: str
    gap: str  # before it: the phoneme's position, or `position.letter` inside a multigraph
    offset: int  # in the text

    @property
    def inner(self) -> bool:
        return "." in self.gap


class Cutter:
    def __init__(self, utterance: Utterance, transcriber: Transcriber) -> None:
        self._utterance, self._transcriber = utterance, transcriber
        self._placed = transcriber.placed(utterance.transcription, utterance.hand_cuts)
        self.phonemes = [phoneme.symbol for phoneme in self._placed]
        self.pieces = [
            Piece(
                unit if len(units) > 1 else symbol,
                f"{position}.{letter}" if letter else str(position),
                offset,
            )
            for position, (symbol, units, offsets) in enumerate(self._placed)
            for letter, (unit, offset) in enumerate(zip(units, offsets, strict=True))
        ]

    def gaps(self, parsed: Sequence[str]) -> list[str]:
        """The linguist's cuts, even those that wait to be checked, or else a run's, or else the text's."""
        utterance = self._utterance
        sentence = self._transcriber.sentence(utterance.transcription, hand_cuts=utterance.hand_cuts)
        cuts = sentence.cuts
        if parsed and not sentence.segmented:
            cuts = run_cuts(self._transcriber, self.phonemes, parsed)
        return [*map(str, cuts)]

    def offsets(self, gaps: Iterable[str]) -> list[int]:
        chosen = set(gaps)
        return [piece.offset for piece in self.pieces[1:] if piece.gap in chosen]

    def spaced(self, gaps: Collection[str]) -> str:
        return "".join(" " * (piece.gap in gaps) + piece.text for piece in self.pieces)
