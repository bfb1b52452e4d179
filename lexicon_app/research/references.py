"""A project's references: uploaded words and links, or else its own spaces and hand cuts."""

from contextlib import suppress
from itertools import chain, islice

from django.db import transaction
from django.db.models import Q

from induction.errors import InductionError
from induction.experiments.references import Case, parse_links, segmented
from lexicon_app.errors import UserError
from lexicon_app.models import Corpus, Project, Reference, Utterance
from lexicon_app.research.files import Annotations, File
from lexicon_app.runs.inputs import Inputs
from lexicon_app.storage import bulk
from lexicon_app.storage.cache import cached
from lexicon_app.texts.transcribers import Transcribers

_ENOUGH = 1000


def add_references(
    project: Project, *, corpus: Corpus | None = None, words: File | None = None, links: File | None = None
) -> int:
    """The number of sentences that the files cover. Others keep the references that they have."""
    if not words and not links:
        raise UserError("Choose a file of reference words, of reference links, or both.")
    corpus = corpus or _only_text(project)
    transcribers = Transcribers(project)
    visible = {row.label: row for row in Utterance.objects.visible(project).filter(corpus=corpus)}
    current = Reference.objects.current(project).filter(utterance__corpus=corpus)
    by_utterance = {row.utterance_id: row for row in current}
    held = {id: by_utterance[row.pk] for id, row in visible.items() if row.pk in by_utterance}
    annotations = Annotations(
        transcribers[corpus.pk],
        {id: row.transcription for id, row in visible.items()},
        {id: case_of(row, held.get(id), transcribers).sentence for id, row in visible.items()},
        passed_over={row.label for row in corpus.utterances.only("corpus", "source_id", "position")},
        words={id: row.words for id, row in held.items()},
        links={id: row.links for id, row in held.items()},
    )
    covered = annotations.add_words(words) if words else set()
    covered.update(annotations.add_links(links) if links else ())
    rows = [
        (row.pk, row.transcription, row.translation, annotations.words[id], annotations.links.get(id, ""))
        for id, row in visible.items()
        if id in covered
    ]
    _replace(corpus, rows)
    return len(rows)


@transaction.atomic
def remove_references(project: Project) -> None:
    project.lock()
    Reference.objects.filter(utterance__corpus__project=project).delete()


def reference_counts(project: Project) -> dict[str, int]:
    return cached(project, "references", lambda: _count(project), until="stamp")


def _count(project: Project) -> dict[str, int]:
    references, utterances = Reference.objects.current(project), Utterance.objects.visible(project)
    spaced = [corpus.pk for corpus in project.corpora.defer("skipped") if corpus.spacing == "words"]
    return {
        "uploaded": references.count(),
        "linked": references.exclude(links="").count(),
        "own": utterances.filter(
            Q(hand_cuts__isnull=False, cuts_outdated=False) | Q(corpus__in=spaced)
        ).count(),
        "spelt": utterances.filter(spelling__contains=" ").count(),
    }


def read_cases(project: Project, inputs: Inputs) -> list[Case]:
    """In the order of `inputs.sentences`."""
    cases = {id: Case(sentence, inputs.spellings.get(id, "")) for id, sentence in inputs.sentences.items()}
    for reference in Reference.objects.current(project).select_related("utterance").iterator():
        if reference.utterance_id in cases:
            cases[reference.utterance_id] = case_of(reference.utterance, reference, inputs.transcribers)
    return list(cases.values())


def some_references(project: Project, *, graphemes: bool) -> list[Case]:
    """Enough of them to tell whether a run can start, without reading a large project to its end."""
    transcribers = Transcribers(project)
    current = Reference.objects.current(project)
    others = Utterance.objects.visible(project).exclude(pk__in=current.values("utterance"))
    cases = chain(
        (case_of(row.utterance, row, transcribers) for row in current.select_related("utterance")[:_ENOUGH]),
        (case_of(row, None, transcribers) for row in others.iterator()),
    )
    wanted = (case for case in cases if case.sentence.segmented or (graphemes and " " in case.spelling))
    return list(islice(wanted, _ENOUGH))


def case_of(utterance: Utterance, reference: Reference | None, transcribers: Transcribers) -> Case:
    case, transcriber = (
        Case(transcribers.sentence(utterance), utterance.spelling),
        transcribers[utterance.corpus_id],
    )
    # Under a new inventory the words may no longer fit the phonemes.
    with suppress(InductionError):
        if reference:
            case = case._replace(sentence=segmented(case.sentence, reference.words, transcriber))
        if reference and reference.links:
            case = case._replace(
                links=parse_links(reference.links, reference.words, case.sentence, transcriber)
            )
    return case


def _only_text(project: Project) -> Corpus:
    corpora = list(project.corpora.filter(withdrawn=False)[:2])
    if len(corpora) != 1:
        raise UserError(
            "Choose the text that these references belong to." if corpora else "Upload a text first."
        )
    return corpora[0]


@transaction.atomic
def _replace(corpus: Corpus, rows: list[tuple[int, str, str, str, str]]) -> None:
    corpus.project.lock()
    present = set(corpus.utterances.values_list("pk", flat=True))
    rows = [row for row in rows if row[0] in present]
    for batch in bulk.id_batches([row[0] for row in rows]):
        Reference.objects.filter(utterance__in=batch).delete()
    bulk.insert(Reference, ("utterance", "transcription", "translation", "words", "links"), rows)
