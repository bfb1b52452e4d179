"""An ELAN or FLEx file that was made from a text of another format, and has been worked on since.

It lacks much that the text has, such as morphemes, spellings and other recordings' sentences, and its spaces
may be a run's guesses. So it does not replace the text: what was changed in it comes in as corrections.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher

import regex

from induction.phonemes import phoneme_pattern
from lexicon_app.formats.documents import Record
from lexicon_app.formats.writers.elan import NOBODY, PLACEHOLDER_MS
from lexicon_app.models import Corpus, Utterance
from lexicon_app.texts.matching import bare, digest_of, match, related, spoken
from lexicon_app.texts.recordings import with_own_recordings
from lexicon_app.texts.revisions import (
    Changes,
    Difference,
    Revision,
    Stored,
    side_by_side,
    stored_utterances,
    times_of,
    withdrawn_among,
)

_WORD = regex.compile(r"\w+")
_PUNCTUATION = regex.compile(r"(?!['’])\p{P}")


class Corrections(Revision):
    """No sentence is removed, and none that an update removed comes back. New ones go at the end."""

    def __init__(self, returned: Sequence[tuple[Stored, Record]], added: Sequence[Record]) -> None:
        super().__init__([], added, appending=True)
        self.outdated = sum(_in_copy(row).is_ahead_of(record) for row, record in returned)
        merged = [(row, _merged(_in_copy(row), row.completing(record))) for row, record in returned]
        self._returned = [(row, record) for row, record in merged if record != row.shown]
        self.updated = [
            (row._replace(uploaded=row.shown, superseded=()), record) for row, record in self._returned
        ]
        self.changes = Changes(len(added), len(self.updated), 0, len(returned) - len(self.updated))

    def differences(self) -> list[Difference]:
        """The file and the site may both have changed a sentence."""
        changed = [
            Difference(
                row.shown,
                record,
                _overwrites(row, record),
                row.marked and record.transcription != row.shown.transcription,
            )
            for row, record in self._returned
        ]
        changed.sort(key=lambda difference: not difference.at_stake)
        return changed + [Difference(None, record) for _, record in self.added]

    def apply(self, corpus: Corpus) -> None:
        super().apply(corpus)
        for row, record in self._returned:
            uploaded = None if record.wording == row.uploaded.wording else row.uploaded.wording
            realigned = {times_of(row.shown)} - {times_of(record)}
            superseded = sorted(realigned.union(row.superseded)) or None
            Utterance.objects.filter(pk=row.id).update(uploaded_as=uploaded, superseded=superseded)


def corrections_in(corpus: Corpus, records: Sequence[Record], *, from_words: bool) -> Corrections | None:
    """None if the file is another text by now. Sentences put together `from_words` lack punctuation."""
    stored = stored_utterances(corpus)
    own, theirs = bare([row.shown for row in stored]), bare(records)
    if not (related(theirs, own) or related(own, theirs)):
        return None
    pairs, dropped = _pairs(stored, theirs), set(corpus.dropped)
    added = [
        _timed(Record(""), record)._replace(
            transcription=_spaced(record.transcription, "", corpus),
            source_id="",
            speaker="" if record.speaker == NOBODY else record.speaker,
        )
        for at, record in enumerate(records)
        if at not in pairs and digest_of(record.transcription, corpus.name) not in dropped
    ]
    returned, recorded = [], with_own_recordings(corpus)
    for new, old in pairs.items():
        row, record = stored[old], records[new]
        text = _as_stored(record.transcription, row, corpus, from_words=from_words)
        if row.id in recorded:  # times would be of another recording, in which it would be sought
            record = record._replace(start_ms=None, end_ms=None)
        returned.append((row, record._replace(transcription=text)))
    return Corrections(returned, added)


def _in_copy(row: Stored) -> Stored:
    """A copy keeps a sentence as it was exported, whatever changed it here since."""
    return row._replace(superseded=[*row.superseded, *row.former])


def _as_stored(text: str, row: Stored, corpus: Corpus, *, from_words: bool) -> str:
    """The version of the sentence that it stands for, or else a new one that is spaced like the text."""

    def plain(each: str) -> str:
        return _unpunctuated(each, corpus) if from_words else each

    same = (each for each in row.versions if _is_same(plain(text), plain(each), row, corpus))
    return next(same, None) or _spaced(text, row.shown.transcription, corpus)


def places_in(corpus: Corpus, records: Sequence[Record]) -> dict[int, int]:
    """By utterance id, its record in a file that has corrected the text."""
    stored = stored_utterances(corpus)
    pairs = _pairs(stored, bare(records))
    return {stored[old].id: new for new, old in pairs.items()}


def _pairs(stored: Sequence[Stored], theirs: Sequence[Record]) -> dict[int, int]:
    own = bare([row.shown for row in stored])
    return match(own, theirs, lambda old: map(spoken, stored[old].versions), withdrawn_among(stored))


def _unpunctuated(text: str, corpus: Corpus) -> str:
    """Apostrophes and the marks that the text uses as letters stay."""
    return _PUNCTUATION.sub(lambda mark: mark[0] * (mark[0] in corpus.reading.letters), text)


def _overwrites(row: Stored, record: Record) -> bool:
    return any(old != now != new for old, now, new in side_by_side(row.uploaded, row.shown, record).values())


def _merged(row: Stored, record: Record) -> Record:
    """What the file has as it was uploaded or exported is older than a correction made in the site."""
    shown = row.shown
    parts = {
        part: now if new in (old, "", *row.superseded) else new
        for part, (now, old, new) in side_by_side(shown, row.uploaded, record).items()
    }
    others = {tag: each for tag, each in parts.items() if isinstance(tag, str)}
    start, end = _timed(shown, record)[4:6]
    return shown.worded(parts[0], parts[1], others)._replace(start_ms=start, end_ms=end)


def _timed(before: Record, record: Record) -> Record:
    """Without the times that the export made up, and with those that FLEx dropped."""
    made_up = (record.end_ms or 0) - (record.start_ms or 0) == PLACEHOLDER_MS
    timed = before.start_ms is not None and (before.end_ms or 0) > before.start_ms
    kept = record.start_ms is None or (made_up and not timed)
    return record._replace(start_ms=before.start_ms, end_ms=before.end_ms) if kept else record


def _is_same(text: str, version: str, row: Stored, corpus: Corpus) -> bool:
    """Spaces count only between words, and where they are the file's own and not a run's or hand cuts."""
    words, theirs = (_WORD.findall(each) for each in (version, text))
    spaced = corpus.spacing == "words" and len(words) > 1 and not row.marked
    return _letters(text, corpus) == _letters(version, corpus) and (not spaced or words == theirs)


def _letters(text: str, corpus: Corpus) -> str:
    return "".join(text.translate(dict.fromkeys(map(ord, corpus.reading.boundaries))).split())


def _spaced(text: str, before: str, corpus: Corpus) -> str:
    """As the text spaces its sentences. What has not changed keeps its own spaces and word marks."""
    if corpus.spacing == "words":
        return text
    gap = rf"[\s{regex.escape(''.join(corpus.reading.boundaries))}]"
    if corpus.spacing == "phonemes":
        old = [token + " " for token in before.split()]
        unit = phoneme_pattern(corpus.reading.symbols).pattern + r"|\S"
        new, space = regex.findall(unit, text, regex.VERSION1), " "
    else:
        old = regex.findall(rf"\X{gap}*", before)
        new, space = regex.findall(r"\X", _letters(text, corpus)), ""
    kept: list[str] = []
    matcher = SequenceMatcher(None, [_letters(each, corpus) for each in old], new, autojunk=False)
    for kind, start, stop, first, last in matcher.get_opcodes():
        marks = [each for each in old[start:stop] if not _letters(each, corpus)]
        kept += old[start:stop] if kind == "equal" else [each + space for each in new[first:last]] + marks
    return "".join(kept).strip()
