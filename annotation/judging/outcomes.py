"""What judgments write to entries, where runs and exports read it."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet

from annotation.models import Judgment
from lexicon_app.models import Change, Entry
from lexicon_app.models.entries import STATUS_OF
from lexicon_app.storage import bulk


def status_from(verdicts: Iterable[str]) -> str:
    statuses = {STATUS_OF[verdict] for verdict in verdicts}
    if len(statuses) > 1:
        return Entry.Status.DISPUTED
    return statuses.pop() if statuses else Entry.Status.UNJUDGED


def refresh_statuses(entries: QuerySet[Entry]) -> None:
    """Call it in the transaction that changed their verdicts."""
    unsettled = entries.filter(settled=False).select_for_update(no_key=True)
    before = dict(unsettled.order_by("pk").values_list("pk", "status"))
    votes = Judgment.objects.filter(entry__in=entries, speaker__withdrawn=False).votes()
    after = {id: status_from(votes.get(id, {}).values()) for id in before}
    if changes := [(str(status), id) for id, status in after.items() if status != before[id]]:
        bulk.update(Entry, ["status"], changes)


def refresh_corrections(entries: QuerySet[Entry]) -> None:
    """An entry that only a speaker's correction made is in the lexicon while that correction stands."""
    standing = Judgment.objects.filter(correction=OuterRef("pk"), speaker__withdrawn=False).standing()
    untouched = ~Exists(Change.objects.filter(entry=OuterRef("pk")))
    entries.filter(untouched, corrects__isnull=False).update(by_hand=Exists(standing))
