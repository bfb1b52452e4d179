"""Which text each recording belongs to. Every function here needs the project locked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Q

from lexicon_app.errors import UserError
from lexicon_app.models import Corpus, Project, Recording
from lexicon_app.storage import bulk
from lexicon_app.texts.recording_names import Wanted, expectations, recording_key, wanted_by

_OVERRUN_MS = 2000  # by which a last sentence may outlast its recording


def tie_by_name(project: Project, keys: Iterable[str], wanted: Wanted) -> None:
    """Give the loose recordings of these names to the texts that ask for them and have none."""
    namesakes: dict[str, list[Recording]] = defaultdict(list)
    usable, asked = project.recordings.filter(set_aside=False), wanted.keys() & keys
    for recording in usable.filter(key__in=asked) if len(asked) <= bulk.MOST_IDS else usable:
        if recording.key in asked:
            namesakes[recording.key].append(recording)
    ties = []
    for key, recordings in namesakes.items():
        served = {recording.corpus_id for recording in recordings}
        lacking = {corpus: length for corpus, length in wanted[key].items() if corpus not in served}
        loose = [recording for recording in recordings if not recording.corpus_id]
        ties += [(corpus, recording.pk) for recording, corpus in _pairs(loose, lacking)]
    bulk.update(Recording, ["corpus"], ties)


def tie_to_new_text(corpus: Corpus) -> None:
    """A text that is added again gets back what its removal set aside."""
    project = corpus.project
    loose = project.recordings.filter(corpus=None)
    if not loose.exists():
        return
    keys = wanted_by([corpus]).keys() & set(loose.values_list("key", flat=True))
    if not keys:
        return
    tie_by_name(project, keys, wanted_by(project.corpora.only("name", "project")))
    keys -= {*loose.filter(set_aside=False).values_list("key", flat=True)}
    keys -= {*corpus.recordings.values_list("key", flat=True)}
    latest = dict(loose.filter(set_aside=True).values_list("key", "id"))
    back = [(corpus.pk, False, False, latest[key]) for key in keys if key in latest]
    bulk.update(Recording, ["corpus", "set_aside", "withdrawn"], back)


def tie(recording: Recording, corpus: Corpus | None) -> None:
    """The linguist's choice. With no text, it plays in all that name it and have none of their own."""
    own = recording_key(recording.name)
    # In its own text it may have followed its sentence to another number.
    followed = recording.corpus == corpus and recording.key
    key = _key_in(corpus, followed or own) if corpus else own
    left = recording.corpus_id if recording.key == key and not recording.set_aside else None
    usable = recording.project.recordings.filter(set_aside=False)
    rivals = list(usable.filter(corpus=corpus, key=key).exclude(pk=recording.pk))
    # They keep their text, and so are erased with it.
    Recording.objects.filter(pk__in=[rival.pk for rival in rivals]).update(set_aside=True)
    recording.corpus, recording.key, recording.set_aside = corpus, key, False
    recording.withdrawn = False
    recording.save()
    if corpus and rivals and left:  # two that were taken for each other change places
        Recording.objects.filter(pk=rivals[0].pk).update(corpus=left, set_aside=False)


@contextmanager
def following_sentences(corpus: Corpus) -> Iterator[None]:
    """Around an update. A recording that is named after a sentence's number stays with the sentence."""
    recordings = corpus.project.recordings.filter(Q(corpus=corpus) | Q(corpus=None))
    before = _numbered(corpus) if recordings.exists() else {}
    unlabelled = set(corpus.utterances.filter(source_id="").values_list("id", flat=True) if before else ())
    yield
    if not before or (after := _numbered(corpus)) == before:
        return
    wanted = {key for keys in after.values() for key in keys}
    owners = {key: (id, place) for id, keys in before.items() for place, key in enumerate(keys)}
    served = set(corpus.recordings.filter(set_aside=False).values_list("key", flat=True))
    # A loose one that another text names too may be that one's.
    loose = recordings.filter(corpus=None).exists()
    others = wanted_by(corpus.project.corpora.exclude(pk=corpus.pk)) if loose else {}
    moves, taken = {}, set()
    for each in recordings:
        strange = not each.corpus_id and (each.key in others or each.set_aside)
        if each.key not in owners or each.came_with_id or strange:
            continue
        id, place = owners[each.key]
        keys = after.get(id, [])
        # A removed sentence's loses its number if another has it, or may get it.
        freed = "" if each.key in wanted or id in unlabelled else each.key
        if (key := keys[min(place, len(keys) - 1)] if keys else freed) != each.key:
            spare = each.set_aside or not keys or key in taken or (not each.corpus_id and each.key in served)
            moves[each.pk] = key, spare
            taken |= set() if spare else {key}
    # First out of the way, with whatever waited under the new numbers, since no two may share one.
    displaced = [each.pk for each in recordings if each.corpus_id and each.key in taken]
    bulk.update(Recording, ["set_aside"], [(True, id) for id in {*moves, *displaced}])
    bulk.update(
        Recording, ["corpus", "key", "set_aside"], [(corpus.pk, *move, id) for id, move in moves.items()]
    )


def _numbered(corpus: Corpus) -> dict[int, list[str]]:
    """By utterance id, the keys that come from its own id or place."""
    untimed = expectations([corpus], Q(start_ms=None) | Q(end_ms=None))
    return {row.id: names.keys[bool(row.recording) :] for row, names in untimed}


def _key_in(corpus: Corpus, own: str) -> str:
    """A recording of any name can stand for the one that a text with times lacks, or for its only one."""
    names = [names for _, names in expectations([corpus])]
    if best := {item.keys[0] for item in names if own in item.keys}:
        # It takes the place of one with a better name, which would be played first.
        usable = corpus.project.recordings.filter(Q(corpus=corpus) | Q(corpus=None), set_aside=False)
        return min(best) if len(best) == 1 and usable.filter(key__in=best).exists() else own
    timed = {item.keys[0]: item for item in names if item.timed}
    present = set(corpus.recordings.filter(set_aside=False).values_list("key", flat=True))
    lacking = [key for key, item in timed.items() if present.isdisjoint(item.keys)]
    if len(choices := lacking or [*timed]) != 1:
        examples = ", ".join([*dict.fromkeys(item.name for item in names)][:3]) or "none"
        raise UserError(
            f"The name does not tell which sentences of “{corpus.name}” this recording is of. "
            f"Give it a name that the text expects: {examples}."
        )
    return choices[0]


def _pairs(recordings: Sequence[Recording], lengths: dict[int, int]) -> list[tuple[Recording, int]]:
    """In the order in which they were added, unless a text would outlast its recording."""

    def fits(recording: Recording, corpus: int) -> bool:
        return lengths[corpus] <= recording.duration_ms + _OVERRUN_MS

    corpora = [corpus for corpus in lengths if any(fits(item, corpus) for item in recordings)] or [*lengths]
    if len(corpora) > len(recordings):
        return []  # they may share one session, or the rest may be on its way
    pairs = list(zip(recordings, corpora, strict=False))
    if all(fits(*pair) for pair in pairs):
        return pairs
    longest = sorted(recordings, key=lambda recording: -recording.duration_ms)
    return list(zip(longest, sorted(corpora, key=lambda corpus: -lengths[corpus]), strict=False))
