"""A project's recordings, the utterances that each belongs to, and the clips cut from them."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.core.files import File
from django.db import transaction
from django.db.models import Count, QuerySet

from lexicon_app.formats import audio
from lexicon_app.formats.documents import FormatError
from lexicon_app.formats.source import clean
from lexicon_app.models import Corpus, Project, Recording, Upload, Utterance
from lexicon_app.storage import bulk, files
from lexicon_app.storage.cache import cached
from lexicon_app.texts import recording_ties
from lexicon_app.texts.recording_names import expected, is_timed, recording_key, wanted_in

EXTENSIONS = audio.EXTENSIONS
LONGEST_CLIP_MS = 120_000
_CLIP_RATE = 24_000  # studio rates only make a clip slower to send
_COPY_MS = 1000  # by which two encodings of one recording may differ
_FIELDS = ("pk", "corpus_id", "position", "source_id", "recording", "start_ms", "end_ms")


class Stored(NamedTuple):
    recordings: list[Recording]  # for each good file, whether or not the project had it
    refused: list[FormatError]


class Matches(NamedTuple):
    counts: Counter[int]  # utterances, by recording id
    firsts: dict[int, int]  # the id of the first of them
    lacking: dict[int, tuple[int, str]]  # by corpus id: how many have no audio, and the first name


def store_recordings(project: Project, uploads: Iterable[File], came_with: Upload | None = None) -> Stored:
    """A damaged file holds up no other, and none replaces an earlier one of its name."""
    found, refused = [], []
    for upload in uploads:
        name = clean(str(upload.name))[-255:]
        try:
            length = audio.duration_ms(name, upload)
        except FormatError as error:
            refused.append(error)
        else:
            file = files.store(upload)
            found.append(
                Recording(project=project, name=name, key=recording_key(name), file=file, duration_ms=length)
            )
    return Stored(_add(project, found, came_with) if found else [], refused)


def add_recordings(project: Project, uploads: Iterable[File]) -> list[Recording]:
    """Raises for a damaged one, once the others are stored."""
    recordings, refused = store_recordings(project, uploads)
    if refused:
        raise refused[0]
    return recordings


def _add(project: Project, found: list[Recording], came_with: Upload | None) -> list[Recording]:
    def stored() -> dict[tuple[str, Any], Recording]:
        few = len(found) <= bulk.MOST_IDS
        rows = (
            project.recordings.filter(file__in=[item.file.name for item in found])
            if few
            else project.recordings
        )
        return {_identity(item): item for item in rows.all()}

    wanted_in(project)  # which is slow the first time, so before the lock
    with transaction.atomic():
        project.lock()
        earlier = stored()
        new = {_identity(item): item for item in found if _identity(item) not in earlier}
        waiting = came_with and project.uploads.filter(pk=came_with.pk).first()
        for item in new.values():
            item.came_with = waiting
        Recording.objects.bulk_create(new.values())
        back = [earlier[key] for key in map(_identity, found) if key in earlier and earlier[key].set_aside]
        back = [item for item in back if not item.corpus_id]  # the others wait to be matched
        bulk.update(Recording, ["set_aside", "withdrawn"], [(False, False, item.pk) for item in back])
        recording_ties.tie_by_name(project, {item.key for item in [*new.values(), *back]}, wanted_in(project))
        now = stored()
    return [now[_identity(item)] for item in found]


def _identity(recording: Recording) -> tuple[str, Any]:
    return recording_key(recording.name), recording.file.name


@transaction.atomic
def rematch(recording: Recording, corpus: Corpus | None) -> None:
    recording.project.lock()
    recording.refresh_from_db()
    recording_ties.tie(recording, corpus)


def remove_recordings(recordings: Iterable[Recording]) -> None:
    names = []
    for recording in recordings:
        names.append(recording.file.name)
        recording.delete()
    transaction.on_commit(lambda: files.release(names))


def erase_recordings(project: Project, utterances: Iterable[Utterance]) -> None:
    """Whole recordings go, even where other voices are on them too, and so do their loose copies."""
    remove_recordings(_holding(project, utterances))


def remember_speakers(project: Project, going: QuerySet[Utterance]) -> None:
    """Before these are deleted, so that withdrawing or erasing a voice still reaches their recordings."""
    if not project.recordings.exists():
        return
    by_voice = defaultdict(list)
    changed: dict[int, set[str]] = {}
    for row in going.exclude(speaker="").values_list("speaker", *_FIELDS, named=True):
        by_voice[row.speaker].append(row)
    for voice, rows in by_voice.items():
        for recording in _holding(project, rows):
            changed.setdefault(recording.pk, set(recording.voices)).add(voice)
    bulk.update(Recording, ["voices"], [(bulk.as_json(sorted(voices)), id) for id, voices in changed.items()])


def left_by_voice(project: Project) -> dict[str, list[Recording]]:
    """The recordings of sentences that have been removed."""
    found = defaultdict(list)
    for recording in project.recordings.exclude(voices=[]):
        for voice in recording.voices:
            found[voice].append(recording)
    return dict(found)


def with_own_recordings(corpus: Corpus) -> set[int]:
    """The untimed utterances that play one named after them."""
    if not corpus.project.recordings.exists():
        return set()
    rows: list[Any] = list(
        corpus.utterances.filter(recording="", end_ms=None).values_list(*_FIELDS, named=True)
    )
    return set(recordings_of(corpus.project, rows))


def _holding(project: Project, utterances: Iterable[Any]) -> set[Recording]:
    listed, corpora = list(utterances), dict(project.corpora.values_list("id", "name"))
    heard = set(recordings_of(project, listed).values())
    # A text may have one under each name that it expects, though only the best is played.
    named = {(item.corpus_id, key) for item in listed for key in expected(item, corpora[item.corpus_id]).keys}
    heard |= {item for item in project.recordings.all() if (item.corpus_id, item.key) in named}
    lengths = {recording.key: recording.duration_ms for recording in heard}
    # Another take is of any length, but a recorder's own names are reused for other texts.
    texts = Counter(map(recording_key, corpora.values()))
    takes = {
        key for id, key in named if texts[text := recording_key(corpora[id])] == 1 and key.startswith(text)
    }
    copies = [
        item
        for item in project.recordings.filter(corpus=None)
        if item.key in lengths
        and (item.key in takes or abs(item.duration_ms - lengths[item.key]) <= _COPY_MS)
    ]
    return heard.union(copies)


def recordings_of(project: Project, utterances: Sequence[Utterance]) -> dict[int, Recording]:
    """By utterance id: one of its text's own, or else the only loose one of a name that it expects."""
    if not utterances or not project.recordings.exists():
        return {}
    corpora = dict(project.corpora.values_list("id", "name"))
    keys = {item.pk: expected(item, corpora[item.corpus_id]).keys for item in utterances}
    wanted = {key for candidates in keys.values() for key in candidates}
    usable = project.recordings.filter(set_aside=False)
    namesakes: dict[tuple[int | None, str], list[Recording]] = defaultdict(list)
    for recording in usable.filter(key__in=wanted) if len(wanted) < 5000 else usable:
        namesakes[recording.corpus_id, recording.key].append(recording)
    only = {place: recordings[0] for place, recordings in namesakes.items() if len(recordings) == 1}
    found = {}
    for item in utterances:
        places = [(corpus, key) for key in keys[item.pk] for corpus in (item.corpus_id, None)]
        if place := next(filter(only.__contains__, places), None):
            found[item.pk] = only[place]
    bare = [item for item in utterances if item.pk in found and _by_id_alone(item, found[item.pk])]
    shared = _shared_ids(project) if bare and len(corpora) > 1 else set()
    for utterance in bare:
        if utterance.source_id in shared:
            del found[utterance.pk]
    return found


def _by_id_alone(utterance: Utterance, recording: Recording) -> bool:
    return not (recording.corpus_id or utterance.recording) and recording.key == recording_key(
        utterance.source_id
    )


def _shared_ids(project: Project) -> set[str]:
    """Ids that several texts use, so that a recording named only by one could belong to any of them."""
    ids = Utterance.objects.filter(corpus__project=project).order_by().values_list("source_id", flat=True)
    return cached(project, "shared-ids", lambda: set(ids.alias(texts=Count("id")).filter(texts__gt=1)))


def playable(project: Project, utterances: Iterable[Utterance]) -> set[int]:
    listed = list(utterances)
    found = recordings_of(project, listed)
    silent = _kept_withdrawn_spans(project) if found else {}
    return {
        item.pk
        for item in listed
        if (recording := found.get(item.pk))
        and (span := _span(item, recording))
        and _is_heard(span, silent.get(recording.file.name, []))
    }


def matches(project: Project) -> Matches:
    """What plays, and what does not."""
    return cached(project, f"matches-{_ties(project)}", lambda: _match_all(project))


def _kept_withdrawn_spans(project: Project) -> dict[str | None, list[audio.Span]]:
    if not (project.withdrawn_voices.exists() or project.corpora.filter(withdrawn=True).exists()):
        return {}
    return cached(project, f"withdrawn-spans-{_ties(project)}", lambda: withdrawn_spans(project))


def _ties(project: Project) -> str:
    """Changes when the recordings do, which the project's revision does not."""
    ties = project.recordings.order_by("id").values_list("id", "corpus", "key", "set_aside")
    return hashlib.sha256(repr(list(ties)).encode()).hexdigest()


def _match_all(project: Project) -> Matches:
    utterances: list[Any] = list(Utterance.objects.visible(project).values_list(*_FIELDS, named=True))
    found, names = recordings_of(project, utterances), dict(project.corpora.values_list("id", "name"))
    counts: Counter[int] = Counter()
    firsts: dict[int, int] = {}
    lacking: dict[int, tuple[int, str]] = {}
    for item in utterances:
        if item.pk not in found:
            count, name = lacking.get(item.corpus_id) or (0, expected(item, names[item.corpus_id]).name)
            lacking[item.corpus_id] = count + 1, name
        elif _span(item, found[item.pk]):
            counts[found[item.pk].pk] += 1
            firsts.setdefault(found[item.pk].pk, item.pk)
    return Matches(counts, firsts, lacking)


def clip(project: Project, utterance: Utterance) -> bytes:
    """A WAV file, silent wherever a withdrawn sentence is spoken too. Empty if that leaves no audio."""
    recording = recordings_of(project, [utterance]).get(utterance.pk)
    if not recording or not (span := _span(utterance, recording)):
        return b""
    silent = withdrawn_spans(project, span).get(recording.file.name, [])
    if not _is_heard(span, silent):
        return b""
    with recording.file.open("rb") as file:
        return audio.mono_wav(recording.name, file, span, _CLIP_RATE, silent)


def withdrawn_spans(project: Project, during: audio.Span | None = None) -> dict[str | None, list[audio.Span]]:
    """By stored file. A sentence with no times may be anywhere in its recording."""
    rows = Utterance.objects.withdrawn(project)
    if during:
        rows = rows.exclude(end_ms__range=(1, during[0])).exclude(start_ms__gte=during[1])
    hidden: list[Any] = list(rows.values_list(*_FIELDS, named=True))
    found = recordings_of(project, hidden)
    spans: dict[str | None, list[audio.Span]] = {}
    for item in hidden:
        if recording := found.get(item.pk):
            spans.setdefault(recording.file.name, []).append(
                (item.start_ms or 0, item.end_ms or recording.duration_ms)
            )
    return spans


def _is_heard(span: audio.Span, silent: list[audio.Span]) -> bool:
    reached = span[0]
    for start, end in sorted(silent):
        if start > reached:
            break
        reached = max(reached, end)
    return reached < span[1]


def _span(utterance: Utterance, recording: Recording) -> audio.Span | None:
    if not is_timed(utterance):
        # A long recording is a whole session, in which an untimed utterance cannot be found.
        return (0, recording.duration_ms) if recording.duration_ms <= LONGEST_CLIP_MS else None
    start = max(utterance.start_ms or 0, 0)
    end = min(utterance.end_ms or 0, recording.duration_ms, start + LONGEST_CLIP_MS)
    return (start, end) if start < end else None
