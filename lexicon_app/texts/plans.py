"""What importing a text would do: which text it is a version of, and what changes. Nothing here writes."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, Q

from induction.reading import Reading, detect_reading
from lexicon_app.formats.documents import Record
from lexicon_app.formats.writers.elan import COPY_MARK
from lexicon_app.models import Corpus, Project, Utterance
from lexicon_app.texts import copies, returns
from lexicon_app.texts.matching import TELLING, bare, is_excerpt, numbered_names, original_name, related
from lexicon_app.texts.origins import origins
from lexicon_app.texts.revisions import Changes, Revision, Stored, stored_utterances
from lexicon_app.texts.withdrawn_speech import keep_withdrawn

_SAMPLE = 500  # transcriptions by which a text is looked for under another name

Version = tuple[Corpus, list[Stored]]


class Incoming(NamedTuple):
    name: str
    records: Sequence[Record]
    format: str = "JSON"
    file: str = ""
    spacing: str | None = None
    replace: bool | None = None  # overrules the guess whether it is a version of an earlier text
    previewed: bool = False  # so a text of another name can be offered for updating
    rechosen: bool = False  # a person picked its tiers
    data: bytes = b""  # the file's content, by which an export is known again


class Plan(NamedTuple):
    corpus: Corpus  # unsaved unless the text is a version of one
    revision: Revision
    reading: Reading
    similar: Corpus | None  # the text that `replace` decides about
    returned: bool = False  # the file is an untouched export of the text, which keeps its own
    lacking: frozenset[str] = frozenset()  # withdrawn voices that only the text's present file may have

    @property
    def corrects(self) -> bool:
        return isinstance(self.revision, copies.Corrections)


def plan_import(project: Project, incoming: Incoming) -> Plan:
    plan = _plan(project, incoming)
    keep_withdrawn(plan.corpus, plan.revision)
    return plan


def _plan(project: Project, incoming: Incoming) -> Plan:
    data = incoming.data if incoming.format in ("ELAN", "FLExText") else b""
    anew = incoming.replace is False
    exported = [] if anew else returns.untouched_export(project, data)
    if len(exported) > 1 or (exported and not incoming.rechosen):  # one choice of tiers cannot be for several
        return _unchanged(exported)
    incoming = _unscreened(project, incoming, data)
    if not anew and (copied := _copy(project, incoming, data)):
        return copied
    (corpus, stored), similar = _destination(project, incoming)
    if not anew and incoming.format == "FLExText":
        if data.count(b"<interlinear-text") == 1 and (copied := _from_flex(similar, incoming)):
            return copied
        sentences = [[record.transcription] for record in incoming.records]
        if not corpus.pk and (copied := _from_flex(origins(project, [sentences])[0], incoming)):
            return copied
    corpus.chosen_reading |= {"spacing": incoming.spacing} if incoming.spacing else {}
    revision = Revision(stored, incoming.records)
    reading = detect_reading([record.transcription for record in revision.records], **corpus.chosen_reading)
    return Plan(corpus, revision, reading, similar, lacking=_lacking(project, incoming, revision))


def _lacking(project: Project, incoming: Incoming, revision: Revision) -> frozenset[str]:
    """A voice whose sentences the file has under no name, or another withdrawn one, is not left out."""
    voices = frozenset(project.withdrawn_voices.values_list("name", flat=True))
    unnamed = revision.voices_met - {row.shown.speaker for row in revision.spared}
    return voices - unnamed - {record.speaker for record in incoming.records}


def _unchanged(corpora: list[Corpus]) -> Plan:
    revision = Revision([], [])
    revision.changes = Changes(unchanged=sum(corpus.size for corpus in corpora))
    return Plan(corpora[0], revision, corpora[0].reading, corpora[0], returned=True)


def _copy(project: Project, incoming: Incoming, data: bytes) -> Plan | None:
    """A file that was once added as a text of its own stays that text's."""
    corpus = returns.marked_text(project, data, COPY_MARK)
    if (
        not corpus
        or returns.marked_text(project, data)
        or project.corpora.filter(file=incoming.file).exists()
    ):
        return None
    corrections = copies.corrections_in(corpus, incoming.records, from_words=False)
    return None if corrections is None else Plan(corpus, corrections, corpus.reading, corpus)


def _from_flex(corpus: Corpus | None, incoming: Incoming) -> Plan | None:
    if not corpus or corpus.format == "FLExText":
        return None
    corrections = copies.corrections_in(corpus, incoming.records, from_words=True)
    return None if corrections is None else Plan(corpus, corrections, corpus.reading, corpus)


def _unscreened(project: Project, incoming: Incoming, data: bytes) -> Incoming:
    """An export that the linguist has worked on, with the names that it hid for consent."""
    if not data:
        return incoming
    records = returns.with_real_names(project, incoming.records)
    if incoming.replace is not False and (corpus := returns.marked_text(project, data)):
        stored = stored_utterances(corpus)
        if related(_uploaded((corpus, stored), records), records):
            return incoming._replace(name=corpus.name, records=returns.with_own_recording(stored, records))
    return incoming._replace(records=records)


def _destination(project: Project, incoming: Incoming) -> tuple[Version, Corpus | None]:
    if incoming.file and (same := project.corpora.filter(file=incoming.file).first()):
        return (same, stored_utterances(same)), None
    namesakes: list[Version] = []
    for name in numbered_names(incoming.name):
        if not (corpus := project.corpora.filter(name=name).first()):
            break
        namesakes.append((corpus, stored_utterances(corpus)))
        before = _uploaded(namesakes[-1], incoming.records)
        if not before or before == incoming.records:
            return namesakes[-1], None
    new: Version = (Corpus(project=project, name=name, format=incoming.format), [])
    earlier, likely = _earlier(project, incoming, namesakes)
    if not earlier:
        return new, None
    return earlier if (likely if incoming.replace is None else incoming.replace) else new, earlier[0]


def _earlier(project: Project, incoming: Incoming, namesakes: list[Version]) -> tuple[Version | None, bool]:
    """The text that this could update, and whether it does so unasked."""
    for version in namesakes:
        if related(before := _uploaded(version, incoming.records), incoming.records) or is_excerpt(
            before, incoming.records
        ):
            return version, True
    if namesakes:
        return namesakes[0], False
    for corpus in _sharing_sentences(project, incoming) if incoming.file else []:
        copy = original_name(corpus.name) == original_name(incoming.name)
        before = _uploaded(version := (corpus, stored_utterances(corpus)), incoming.records)
        if related(before, incoming.records):
            # One in another format is only offered: an ELAN file made from Toolbox's has lost its morphemes.
            alike = corpus.format == incoming.format
            return version, alike and (copy or (incoming.previewed and len(before) >= TELLING))
        if incoming.previewed and related(*map(bare, (before, incoming.records))):
            return version, False  # as when FLEx gives back a text that a run had cut into words
    return None, False


def _sharing_sentences(project: Project, incoming: Incoming) -> list[Corpus]:
    records = incoming.records
    sample = records[:: len(records) // _SAMPLE + 1]
    same = said = Q(transcription__in=[record.transcription for record in sample])
    if incoming.previewed:
        same |= Q(translation__in=[record.translation for record in sample if record.translation])
    screened = Q(pk__in=Utterance.objects.withdrawn(project).values("corpus"))  # so its export is shorter
    possible = project.corpora.filter(Q(size__lte=2 * len(records)) | screened)
    possible = possible if incoming.previewed else possible.filter(format=incoming.format)
    shared = Utterance.objects.filter(same, corpus__in=possible).values_list("corpus")
    best = shared.annotate(said=Count("id", filter=said), count=Count("id")).order_by(
        "-said", "-count", "corpus_id"
    )[:3]
    return sorted((possible.get(pk=pk) for pk, *_ in best), key=lambda each: each.format != incoming.format)


def _uploaded(version: Version, records: Sequence[Record]) -> list[Record]:
    """Without the withdrawn voices that the records leave out, as an export does."""
    heard = {record.speaker for record in records}
    rows = [row for row in version[1] if not row.withdrawn or row.shown.speaker in heard]
    return [row.uploaded for row in rows or version[1]]
