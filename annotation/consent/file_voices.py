"""Whether an uploaded file holds a voice. It may be on a tier, or in rows, that were never read."""

from enum import IntEnum

from lexicon_app.formats.documents import FormatError, Mapping
from lexicon_app.formats.pairing import TierGrid
from lexicon_app.formats.source import Source
from lexicon_app.formats.texts import read_grid
from lexicon_app.models import Project
from lexicon_app.storage import files
from lexicon_app.texts.voices import NameHider, voice_names


class Presence(IntEnum):
    ABSENT = 0
    NAMED = 1  # for a row, a column or a tier, which may be empty or a translator's
    SPEAKING = 2  # on an independent tier, and so in the file's recording


class VoiceFinder:
    def __init__(self, project: Project, voice: str) -> None:
        """The voice is withdrawn."""
        self._voice, self._names = voice, voice_names(project)
        self._hide = NameHider(self._names, inside_words=False)

    def presence(self, name: str, file: str, mapping: Mapping) -> Presence:
        try:
            grid = read_grid(Source(name, files.load(file), mapping.encoding), mapping)
        except (FormatError, FileNotFoundError):
            return Presence.ABSENT  # Erasing must not depend on an unrelated file.
        tiers = grid.tiers if isinstance(grid, TierGrid) else ()
        theirs = [tier for tier in tiers if self._means(tier.speaker or tier.name)]
        if any(tier.stretches and not tier.parent for tier in theirs):
            return Presence.SPEAKING
        labels = {*grid.speakers, *grid.columns}
        return Presence.NAMED if theirs or any(map(self._means, labels)) else Presence.ABSENT

    def _means(self, label: str) -> bool:
        """A label that is no voice's own counts as each voice whose name, or pseudonym, it holds."""
        if label in self._names:
            return label == self._voice
        return any(self._names[self._voice] in text for text in (label, self._hide(label)))
