"""Copying the current run's ranks to the entries, so that the ranked pairs are one indexed table."""

from collections.abc import Collection

from django.db import connection
from django.db.models import Exists, OuterRef, Q

from lexicon_app.models import Entry, Project, Proposal
from lexicon_app.storage import bulk

_COPIED = ("rank", "confidence", "frequency", "loan")
_COPY = """
    UPDATE lexicon_app_entry
    SET rank = p.rank, confidence = round(p.confidence * 100) / 100, frequency = p.frequency, loan = p.loan
    FROM lexicon_app_proposal AS p WHERE p.run_id = %s AND p.entry_id = lexicon_app_entry.id
"""


def rank_project(project: Project) -> None:
    """With the project locked."""
    proposed = Proposal.objects.filter(run=project.current_run_id or 0, entry=OuterRef("pk"))
    project.entries.filter(~Exists(proposed), rank__isnull=False).update(**dict.fromkeys(_COPIED))
    with connection.cursor() as cursor:
        cursor.execute(_COPY, [project.current_run_id or 0])
    corrected = project.entries.filter(replaced_by__isnull=False)
    rank_entries(project, set(corrected.values_list("replaced_by", flat=True)))


def rank_entries(project: Project, ids: Collection[int]) -> None:
    """A correction takes the best rank among its own and those of the entries that it replaces."""
    for batch in bulk.id_batches(list(ids)):
        sources = Entry.objects.filter(Q(pk__in=batch) | Q(replaced_by__in=batch))
        proposals = Proposal.objects.filter(run=project.current_run_id or 0, entry__in=sources)
        best: dict[int, tuple[object, ...]] = dict.fromkeys(batch, (None,) * len(_COPIED))
        rows = proposals.order_by("-rank").values_list("entry", "entry__replaced_by", *_COPIED)
        for entry, successor, rank, confidence, frequency, loan in rows:
            for id in best.keys() & {entry, successor}:
                best[id] = (rank, round(confidence, 2), frequency, loan)
        bulk.update(Entry, _COPIED, [(*values, id) for id, values in best.items()])
