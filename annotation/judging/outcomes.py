"""What judgments write to entries, where the dictionary, runs and exports read it."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.models import Handling, Judgment
from lexicon_app.lexicon.history import work_on_entries
from lexicon_app.lexicon.summaries import in_dictionary, sum_up_entries
from lexicon_app.models import Change, Entry, Project
from lexicon_app.models.entries import STATUS_OF
from lexicon_app.storage import bulk


def status_from(verdicts: Iterable[str]) -> str:
    statuses = {STATUS_OF[verdict] for verdict in verdicts}
    if len(statuses) > 1:
        return Entry.Status.DISPUTED
    return statuses.pop() if statuses else Entry.Status.UNJUDGED


def refresh_statuses(project: Project, entries: QuerySet[Entry]) -> None:
    """Call it in the transaction that changed their verdicts, with the project locked."""
    before = dict(entries.values_list("pk", "speakers_status"))
    votes = Judgment.objects.filter(entry__in=entries, speaker__withdrawn=False).votes()
    after = {id: status_from(votes.get(id, {}).values()) for id in before}
    changed = [id for id in before if after[id] != before[id]]
    bulk.update(Entry, ["speakers_status"], [(str(after[id]), id) for id in changed])
    sum_up_entries(project, changed)
    # A sense that speakers confirm keeps the forms that they were shown.
    for batch in bulk.id_batches([id for id in changed if after[id] == Entry.Status.CONFIRMED]):
        senses = Entry.objects.filter(pk__in=batch).values("sense")
        in_dictionary(Entry.objects.filter(sense__in=senses, held=False)).update(held=True)


def refresh_corrections(project: Project, entries: QuerySet[Entry]) -> None:
    """A speaker's correction is in the lexicon while it stands, and until a linguist has dealt with it."""
    standing = Judgment.objects.filter(
        correction=OuterRef("pk"), speaker__withdrawn=False, handling=None
    ).standing()
    entries.update(suggested=Exists(standing))
    sum_up_entries(project, list(entries.values_list("pk", flat=True)))


def put_back_undone(change: Change, **_: object) -> None:
    """A correction or a spelling that is undone waits in the inbox again, for each speaker who gave it."""
    work = work_on_entries().filter(change=change)
    altered = work.exclude(entry=None).values("entry")
    spelt = change.alterations.exclude(pk__in=work.values("pk")).values("entry__form")
    corrected = Q(entry__in=altered) | Q(correction__in=altered) | Q(correction__replaced_by__in=altered)
    respelt = Q(entry__form__in=spelt) | Q(entry__replaced_by__form__in=spelt)
    since = Judgment.objects.filter(entry__project=change.project, handling__created__gte=change.created)
    undone = since.filter(
        corrected & Q(handling__outcome=Handling.Outcome.CORRECTED)
        | respelt & Q(handling__outcome=Handling.Outcome.SPELLING)
    )
    if corrections := dict(undone.values_list("pk", "correction")):
        Handling.objects.filter(judgment__in=list(corrections)).delete()
        refresh_corrections(change.project, Entry.objects.filter(pk__in=list(corrections.values())))
