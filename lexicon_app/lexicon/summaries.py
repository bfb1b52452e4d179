"""What a sense and a lexeme show, worked out from their entries. Whatever changes an entry ends here."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Coalesce, NullIf

from lexicon_app.lexicon.identity import vacant_lexeme, vacant_sense
from lexicon_app.models import Entry, Lexeme, Project, Sense
from lexicon_app.models.entries import IN_USE, PINNED
from lexicon_app.storage import bulk
from lexicon_app.storage.turns import batches, turn

Status = Entry.Status
# A lexeme has the first of these that any of its senses has.
_PRECEDENCE: list[str] = [
    Status.CONFIRMED,
    Status.DISPUTED,
    Status.AMBIGUOUS,
    Status.UNJUDGED,
    Status.REJECTED,
]
_UPHELD = {Status.CONFIRMED, Status.DISPUTED, Status.AMBIGUOUS}  # by someone, at least in part
ENTRY_FIELDS = (
    *("id", "sense_id", "form", "gloss", "wording", "status", "known", "replaced_by_id"),
    *("glossed", "tokens", "sense_rank", "sense_confidence"),
)
_PLACING = 50  # finding an entry a home costs as much as summing up this many
Row = Any  # an entry, or a named tuple of its ENTRY_FIELDS


class SenseSummary(NamedTuple):
    face: int | None = None
    gloss: str = ""
    status: str = Status.UNJUDGED.value
    known: bool = False
    rank: int | None = None
    confidence: float | None = None


class LexemeSummary(NamedTuple):
    shown: bool = False
    form: str = ""
    gloss: str = ""
    status: str = Status.UNJUDGED.value
    known: bool = False
    rank: int | None = None
    confidence: float | None = None
    frequency: int = 0


def in_dictionary(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return entries.filter(PINNED | ~Q(tokens=None), IN_USE, withdrawn=False, sense__isnull=False)


def form_counts(entries: Sequence[Row], face: int | None) -> Counter[str]:
    """Of one sense, without rejected forms. A corrected form's tokens go to its correction.

    A verdict on the `face` is on the whole sense, so its form always counts.
    """
    standing = {entry.id: entry for entry in entries if not entry.replaced_by_id}
    upheld = {entry.form for entry in standing.values() if entry.status in _UPHELD or entry.id == face}
    rejected = {entry.form for entry in standing.values() if entry.status == Status.REJECTED} - upheld
    counts = Counter({entry.form: 0 for entry in standing.values() if entry.form not in rejected})
    for entry in entries:
        if (form := (standing.get(entry.replaced_by_id) or entry).form) in counts:
            counts[form] += entry.tokens or 0
    return counts


def sense_order(sense: Sense | SenseSummary) -> tuple[bool, bool, bool, int]:
    """Confirmed senses first and rejected ones last, then as the run ranks them."""
    return sense.status != Status.CONFIRMED, sense.status == Status.REJECTED, not sense.rank, sense.rank or 0


def sum_up_entries(project: Project, ids: Collection[int], lexemes: Iterable[int] = ()) -> None:
    """After a change to these entries, or these lexemes. With the project locked."""
    affected = set(lexemes)
    for batch in bulk.id_batches(list(ids)):
        entries = Entry.objects.filter(pk__in=batch)
        entries.update(status=Coalesce(NullIf("decision", Value("")), "speakers_status"))
        _place_homeless(project, entries)
        affected.update(entries.exclude(sense=None).values_list("sense__lexeme", flat=True))
    for batch in bulk.id_batches(list(affected)):
        _sum_up(project, Lexeme.objects.filter(pk__in=batch))


def sum_up_project(project: Project, **_: object) -> None:
    """In turns."""
    place_homeless(project)
    sizes = project.lexemes.order_by("id").annotate(size=Count("senses")).values_list("id", "size")
    for batch in batches(list(sizes), lambda row: row[1] or 1):
        with turn(project):
            _sum_up(project, Lexeme.objects.filter(pk__in=[id for id, _ in batch]))


def place_homeless(project: Project) -> None:
    """In turns."""
    homeless = project.entries.filter(PINNED, sense=None).order_by("id").values_list("id", flat=True)
    for ids in batches(list(homeless), lambda _: _PLACING):
        with turn(project):
            sum_up_entries(project, ids)


def _place_homeless(project: Project, entries: QuerySet[Entry]) -> None:
    """A pair that people worked on and that is in no sense becomes a sense of the headword with its form."""
    homes: dict[str, Lexeme] = {}
    for entry in entries.filter(PINNED, IN_USE, sense=None).order_by("id"):
        if entry.form not in homes:
            homes[entry.form] = _headword(project, entry.form) or vacant_lexeme(project, entry.form)
        sense = vacant_sense(entry, homes[entry.form])
        Entry.objects.filter(pk=entry.pk).update(sense=sense)


def _headword(project: Project, form: str) -> Lexeme | None:
    """One that is shown, or else one that will be once it is summed up."""
    lexemes = project.lexemes.order_by("homonym", "id")
    filled = Exists(in_dictionary(Entry.objects.filter(sense__lexeme=OuterRef("pk"))))
    return lexemes.filter(form=form).first() or lexemes.filter(filled, citation=form, shown=False).first()


def _sum_up(project: Project, lexemes: QuerySet[Lexeme]) -> None:
    entries = in_dictionary(Entry.objects.filter(sense__lexeme__in=lexemes))
    by_sense = defaultdict(list)
    for entry in entries.order_by("id").values_list(*ENTRY_FIELDS, named=True):
        by_sense[entry.sense_id].append(entry)
    listed = _listed(project, {entry.form for own in by_sense.values() for entry in own})

    by_lexeme, changes = defaultdict(list), []
    senses = Sense.objects.filter(lexeme__in=lexemes).order_by("id")
    for id, lexeme, main, *before in senses.values_list("id", "lexeme", "main", *SenseSummary._fields):
        summary = _sense(main, by_sense[id])
        if summary.face:
            by_lexeme[lexeme].append((summary, by_sense[id]))
        if list(summary) != before:
            changes.append((*summary, id))
    bulk.update(Sense, SenseSummary._fields, changes)

    rows = lexemes.values_list("id", "citation", *LexemeSummary._fields)
    summed = ((id, before, _lexeme(citation, by_lexeme[id], listed)) for id, citation, *before in rows)
    bulk.update(
        Lexeme, LexemeSummary._fields, [(*now, id) for id, before, now in summed if list(now) != before]
    )


def _listed(project: Project, forms: set[str]) -> set[str]:
    """Not by a subquery, which PostgreSQL repeats for each word of a list that it has no statistics on."""
    words = project.known_words.values_list("form", flat=True)
    return {form for batch in bulk.id_batches(list(forms)) for form in words.filter(form__in=batch)}


def _sense(main_id: int | None, entries: Sequence[Row]) -> SenseSummary:
    if not (standing := [entry for entry in entries if not entry.replaced_by_id]):
        return SenseSummary()
    main = next((entry for entry in standing if entry.id == main_id), None)

    def claim(entry: Row) -> tuple[bool, bool, bool, bool, int]:
        # A verdict on the main form under an inflection of the gloss is a verdict on the sense.
        judged = main is not None and entry.form == main.form and entry.status != Status.UNJUDGED
        rejected = entry.status == Status.REJECTED
        return entry.status == Status.CONFIRMED, judged, entry is main, not rejected, entry.tokens or 0

    face = max(standing, key=claim)
    glossed = main if main and main.status != Status.REJECTED else face
    ranked = [(entry.sense_rank, entry.sense_confidence) for entry in entries if entry.sense_rank]
    known = any(entry.known or entry.glossed for entry in standing)
    return SenseSummary(
        face.id, glossed.wording or glossed.gloss, face.status, known, *min(ranked, default=(None, None))
    )


def _lexeme(citation: str, senses: list[tuple[SenseSummary, list[Row]]], listed: set[str]) -> LexemeSummary:
    if not senses:
        return LexemeSummary()
    senses = sorted(senses, key=lambda both: sense_order(both[0]))
    kept = [both for both in senses if both[0].status != Status.REJECTED] or senses
    counts: Counter[str] = Counter()
    for sense, entries in kept:
        counts.update(form_counts(entries, sense.face))
    first, entries = senses[0]
    face = next(entry for entry in entries if entry.id == first.face)
    rank, confidence = min(
        ((sense.rank, sense.confidence) for sense, _ in kept if sense.rank), default=(None, None)
    )
    corrected = any(entry.known and entry.replaced_by_id for _, own in kept for entry in own)
    return LexemeSummary(
        shown=True,
        form=citation if citation in counts else face.form,
        gloss=first.gloss,
        status=min((sense.status for sense, _ in senses), key=_PRECEDENCE.index),
        known=not listed.isdisjoint(counts) or corrected or any(sense.known for sense, _ in kept),
        rank=rank,
        confidence=confidence,
        frequency=counts.total(),
    )
