"""Bringing a corpus's utterances into line with a new version of it, changing only what differs."""

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from typing import Any, NamedTuple

from django.db.models import Max, Q

from lexicon_app.formats.documents import Record
from lexicon_app.models import Corpus, Parse, Utterance, WordAnalysis
from lexicon_app.storage import bulk
from lexicon_app.storage.search import search_key
from lexicon_app.texts.analyses import carry_analyses
from lexicon_app.texts.hand_cuts import carry_cuts
from lexicon_app.texts.matching import digest_of, match
from lexicon_app.texts.recording_ties import following_sentences
from lexicon_app.texts.recordings import remember_speakers
from lexicon_app.texts.voices import remember_voices

_MOST_DROPPED = 2000


class Changes(NamedTuple):
    added: int = 0
    updated: int = 0
    removed: int = 0
    unchanged: int = 0

    def __str__(self) -> str:
        return ", ".join(f"{count:,} {kind}" for kind, count in self._asdict().items() if count)


def times_of(record: Record) -> str:
    return f"{record.start_ms} to {record.end_ms} ms"


class Stored(NamedTuple):
    id: int
    position: int
    appended: bool
    shown: Record
    uploaded: Record  # differs from `shown` once corrected in the site
    marked: bool  # its words were cut or glossed by hand
    superseded: Sequence[str] = ()  # wordings that were corrected in the site, and times aligned elsewhere
    withdrawn: bool = False  # with its voice or its text
    former: Sequence[str] = ()  # wordings that a file replaced, and that the text's own file may go back to

    @property
    def worked_on(self) -> bool:
        return self.marked or self.shown != self.uploaded

    @property
    def versions(self) -> tuple[str, ...]:
        """Each way in which a file may have its transcription."""
        return self.shown.transcription, self.uploaded.transcription, *self.superseded, *self.former

    def completing(self, record: Record) -> Record:
        """With the times that were aligned since, and the speaker whose withdrawal hides it."""
        if self.superseded and times_of(record) in self.superseded:
            record = record._replace(start_ms=self.shown.start_ms, end_ms=self.shown.end_ms)
        return (
            record._replace(speaker=self.shown.speaker) if self.withdrawn and not record.speaker else record
        )

    def is_ahead_of(self, record: Record) -> bool:
        """The record differs from the last upload, but only as an export from before a correction would."""
        versions = side_by_side(self.uploaded, self.shown, record).values() if self.superseded else ()
        return any(new in self.superseded and new not in (old, now) for old, now, new in versions)


class Difference(NamedTuple):
    """A sentence that a revision adds, changes or removes."""

    before: Record | None
    after: Record | None
    loses_correction: bool = False
    loses_marks: bool = False  # with its sentence, or until they are checked against the new text

    @property
    def at_stake(self) -> bool:
        return self.loses_correction or self.loses_marks

    @property
    def details(self) -> list[tuple[str, str, str]]:
        """What changes besides the wording: its name, what it was, and what it will be."""
        if not (self.before and self.after):
            return []
        was, now = _details(self.before), _details(self.after)
        return [(name, was[name], now[name]) for name in was if was[name] != now[name]]


def _details(record: Record) -> dict[str, str]:
    start, end = ("" if ms is None else f"{ms / 1000} s" for ms in (record.start_ms, record.end_ms))
    return {
        "Id": record.source_id,
        "Speaker": record.speaker,
        "Start": start,
        "End": end,
        "Spelling": record.spelling,
        "Recording": record.recording,
    }


def weight(record: Record) -> int:
    """Roughly what it costs to write, in characters of the search index."""
    return 100 + len(record.transcription) + len(record.translation) + _others_weight(record)


def _others_weight(record: Record) -> int:
    return sum(map(len, record.other_translations.values())) // 4 if record.other_translations else 0


def stored_utterances(corpus: Corpus, source_ids: Sequence[str] | None = None) -> list[Stored]:
    if not corpus.pk:
        return []
    utterances = corpus.utterances.all()
    if source_ids is not None:
        # Unordered, or SQLite reads the corpus by position. It also limits the length of a list.
        few = len(source_ids) <= bulk.MOST_IDS
        utterances = utterances.filter(Q(source_id__in=source_ids) if few else ~Q(source_id="")).order_by()
    by_hand = WordAnalysis.objects.filter(utterance__in=utterances.order_by(), uploaded=False)
    stored, glossed = [], set(by_hand.values_list("utterance", flat=True))
    voices = set(corpus.project.withdrawn_voices.values_list("name", flat=True))
    columns = ("id", "position", "appended", "uploaded_as", "superseded", "former", "hand_cuts")
    for (
        id,
        position,
        appended,
        uploaded_as,
        superseded,
        former,
        cuts,
        *fields,
        others,
    ) in utterances.values_list(*columns, *Record._fields):
        shown = Record._make([*fields, dict(sorted(others.items())) if others else {}])
        uploaded = shown.worded(*uploaded_as) if uploaded_as else shown
        marked = cuts is not None or id in glossed
        withdrawn = corpus.withdrawn or shown.speaker in voices
        stored.append(
            Stored(id, position, appended, shown, uploaded, marked, superseded or (), withdrawn, former or ())
        )
    return stored


def withdrawn_among(stored: Sequence[Stored]) -> set[int]:
    return {at for at, row in enumerate(stored) if row.withdrawn}


def _with_spared(
    stored: Sequence[Stored], records: Sequence[Record], pairs: dict[int, int], spared: set[int]
) -> tuple[list[Record], dict[int, int]]:
    """As if the file had the `spared` rows, each after the sentence that it followed."""
    ids, places = {record.source_id for record in records}, {old: new for new, old in pairs.items()}
    lines, last = [((new, -1), record, pairs.get(new)) for new, record in enumerate(records)], -1
    for old, row in enumerate(stored):
        last = places.get(old, last)
        if old in spared:  # a renumbered table may have given its id to another
            id = row.uploaded.source_id
            record = (
                row.uploaded._replace(source_id=f"{id}-was{row.id}") if id and id in ids else row.uploaded
            )
            lines.append(((last, old), record, old))
    lines.sort(key=lambda line: line[0])
    return [line[1] for line in lines], {new: old for new, (*_, old) in enumerate(lines) if old is not None}


class Revision:
    """With `appending`, the records go after the corpus's own, and nothing is removed.

    No withdrawn sentence is ever removed, since no export has it and no preview shows it.
    """

    def __init__(
        self, stored: Sequence[Stored], records: Sequence[Record], *, appending: bool = False
    ) -> None:
        self.appending = appending
        self.spared: list[Stored] = []
        if appending:
            by_id = {row.shown.source_id: index for index, row in enumerate(stored)}
            pairs = {
                new: by_id[record.source_id]
                for new, record in enumerate(records)
                if record.source_id in by_id
            }
        else:
            hidden = withdrawn_among(stored)
            pairs = match([row.uploaded for row in stored], records, lambda old: stored[old].versions, hidden)
            if spared := {old for old in hidden.difference(pairs.values()) if not stored[old].appended}:
                self.spared = [stored[old] for old in spared]
                records, pairs = _with_spared(stored, records, pairs, spared)
        self.records = records
        matched = set(pairs.values())
        left = [row for index, row in enumerate(stored) if index not in matched and not appending]
        self.added = [(new, record) for new, record in enumerate(records) if new not in pairs]
        met = [(stored[old], stored[old].completing(records[new])) for new, old in pairs.items()]
        self.voices_met = {row.shown.speaker for row, _ in met}
        self.updated = [(row, record) for row, record in met if row.uploaded != record]
        self.outdated = sum(row.is_ahead_of(record) for row, record in self.updated)
        self.removed = [row for row in left if not row.appended]
        places = [(stored[old], new + 1) for new, old in pairs.items() if not appending]
        places += [
            (row, len(records) + offset)
            for offset, row in enumerate((row for row in left if row.appended), 1)
        ]
        self.moved = [(position, row.id) for row, position in places if row.position != position]
        # A file that has caught up with a correction, or is older than one, changes nothing that is shown.
        changed = sum(_keep_corrections(row, record) != row.shown for row, record in self.updated)
        self.changes = Changes(len(self.added), changed, len(self.removed), len(pairs) - changed)

    def __bool__(self) -> bool:
        return bool(self.added or self.updated or self.removed or self.moved)

    def touched(self) -> list[Record]:
        return [record for _, record in (*self.added, *self.updated)] + [row.shown for row in self.removed]

    def differences(self) -> list[Difference]:
        """Hand work that is at stake comes first, then what is removed, changed and added."""
        found = [Difference(row.shown, None, row.shown != row.uploaded, row.marked) for row in self.removed]
        for row, record in self.updated:
            after = _keep_corrections(row, record)
            if after == row.shown:  # the file has caught up with a correction
                continue
            versions = side_by_side(row.uploaded, row.shown, after).values()
            overwritten = any(old != shown != new for old, shown, new in versions)
            retranscribed = after.transcription != row.shown.transcription
            found.append(Difference(row.shown, after, overwritten, row.marked and retranscribed))
        found += [Difference(None, record) for _, record in self.added]
        return sorted(found, key=lambda difference: not difference.at_stake)

    def _losses(self) -> list[Difference]:
        return [each for each in self.differences() if each.at_stake or not each.after]

    @property
    def loses_anything(self) -> bool:
        return bool(self._losses())

    @property
    def fingerprint(self) -> str:
        """Of what would be lost, so that a confirmation holds only for what was shown."""
        return hashlib.sha256(repr(self._losses()).encode()).hexdigest()

    def newly_translated(self) -> int:
        """Among the added and updated utterances, less those that lose their translation."""
        gained = sum(bool(record.translation) for _, record in self.added)
        return gained + sum(
            bool(_keep_corrections(row, record).translation) - bool(row.shown.translation)
            for row, record in self.updated
        )

    def apply(self, corpus: Corpus) -> None:
        """With the project locked."""
        renumbered = any(row.shown.source_id != record.source_id for row, record in self.updated)
        with following_sentences(corpus) if renumbered or self.moved or self.removed else nullcontext():
            self._apply(corpus)

    def _apply(self, corpus: Corpus) -> None:
        relabelled = [row for row, record in self.updated if row.shown.speaker != record.speaker]
        remember_voices(corpus.project, (row.shown.speaker for row in [*self.removed, *relabelled]))
        if self.removed:
            gone = [digest_of(text, corpus.name) for row in self.removed for text in row.versions]
            corpus.dropped = [*dict.fromkeys([*corpus.dropped, *gone])][-_MOST_DROPPED:]
            corpus.save(update_fields=["dropped"])
        for batch in bulk.id_batches([row.id for row in self.removed]):
            remember_speakers(corpus.project, going := Utterance.objects.filter(pk__in=batch))
            bulk.delete(going)
        bulk.update(Utterance, ["position"], self.moved)
        self._update()
        if self.appending:
            last = corpus.utterances.aggregate(last=Max("position"))["last"] or 0
            placed = [(last + offset, record) for offset, (_, record) in enumerate(self.added, 1)]
        else:
            placed = [(new + 1, record) for new, record in self.added]
        insert_utterances(corpus, placed, appended=self.appending)

    def _update(self) -> None:
        rows, retranscribed, retranslated = [], [], []
        analysed = {
            id
            for batch in bulk.id_batches([row.id for row, _ in self.updated])
            for id in WordAnalysis.objects.filter(utterance__in=batch).values_list("utterance", flat=True)
        }
        for row, record in self.updated:
            shown = _keep_corrections(row, record)
            former = sorted(replaced_wordings(row.shown, shown).union(row.former))
            rows.append((*_columns(shown), bulk.as_json(former), row.id))
            if row.shown != row.uploaded or shown != record:
                Utterance.objects.filter(pk=row.id).update(
                    uploaded_as=None if shown == record else record.wording
                )
            if shown.transcription != row.shown.transcription:
                retranscribed.append(row.id)
            elif shown.translation != row.shown.translation:
                retranslated.append(row.id)
            if shown.other_translations != row.shown.other_translations:
                forget_other_analyses(row.id, row.shown, shown)
            if row.marked and shown.transcription != row.shown.transcription:
                carry_cuts(row.id, row.shown.transcription, shown.transcription)
            if row.id in analysed and shown.transcription != row.shown.transcription:
                carry_analyses(row.id, row.shown.transcription, shown.transcription)
        bulk.update(Utterance, ("search_key", *Record._fields, "former"), rows)
        for batch in bulk.id_batches(retranscribed):
            forget_analyses(batch)
        for batch in bulk.id_batches(retranslated):
            forget_links(batch)


def insert_utterances(
    corpus: Corpus, placed: Iterable[tuple[int, Record]], *, appended: bool = False
) -> None:
    rows = ((corpus.pk, position, appended, *_columns(record)) for position, record in placed)
    bulk.insert(Utterance, ("corpus", "position", "appended", "search_key", *Record._fields), rows)


def _columns(record: Record) -> tuple[Any, ...]:
    return search_key(*record[:2]), *record[:-1], bulk.as_json(record.other_translations)


def forget_other_analyses(id: int, before: Record, after: Record) -> None:
    """Of the runs that were made in a language whose translation has changed."""
    changed = [
        tag for tag, text in before.other_translations.items() if after.other_translations.get(tag) != text
    ]
    if changed:
        forget_links([id], changed)


def forget_analyses(retranscribed: Sequence[int]) -> None:
    """Runs' words and links no longer fit a changed transcription."""
    Parse.objects.filter(utterance__in=retranscribed).update(words="", links="")


def forget_links(retranslated: Sequence[int], languages: Sequence[str] = ("",)) -> None:
    """Of the runs in these languages, or else in the models'. Their cuts still fit."""
    Parse.objects.filter(utterance__in=retranslated, run__language__in=languages).update(links="", glosses="")


def _keep_corrections(row: Stored, record: Record) -> Record:
    """A correction made in the site stands until the file has something new in that same field."""
    if row.shown == row.uploaded and not row.superseded:
        return record
    kept = {
        part: shown if new in (before, *row.superseded) else new
        for part, (shown, before, new) in side_by_side(row.shown, row.uploaded, record).items()
    }
    return record.worded(kept[0], kept[1], {tag: text for tag, text in kept.items() if isinstance(tag, str)})


def replaced_wordings(before: Record, after: Record) -> set[str]:
    return {old for old, new in side_by_side(before, after).values() if old and old != new}


def side_by_side(*records: Record) -> dict[int | str, list[str]]:
    """Each one's transcription as 0, its translation as 1, and its other translations by their tags."""
    tags = sorted({tag for each in records for tag in each.other_translations})
    main: dict[int | str, list[str]] = {role: [each[:2][role] for each in records] for role in (0, 1)}
    return main | {tag: [each.other_translations.get(tag, "") for each in records] for tag in tags}
