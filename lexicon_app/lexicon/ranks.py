"""Copying the current run's ranks to the entries, so that the ranked pairs are one indexed table."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q, QuerySet

from lexicon_app.lexicon.counts import Counts
from lexicon_app.models import Entry, Project, Proposal
from lexicon_app.storage import bulk
from lexicon_app.storage.turns import batches, turn

_COPIED = ("rank", "confidence", "frequency", "loan")


def rank_project(project: Project, counts: Counts) -> None:
    """In turns."""
    best = _best(Proposal.objects.filter(run=project.current_run_id or 0), counts)
    rows = project.entries.order_by("id").values_list("id", *_COPIED)
    for ids in batches([id for id, *stored in rows if stored != best.get(id, [None] * len(_COPIED))]):
        with turn(project):
            rank_entries(project, ids, counts)


def rank_entries(project: Project, ids: Collection[int], counts: Counts | None = None) -> None:
    """With the project locked. Without `counts`, which take long to make, an entry's own count stands."""
    for batch in bulk.id_batches(list(ids)):
        sources = Entry.objects.filter(Q(pk__in=batch) | Q(replaced_by__in=batch))
        best = _best(Proposal.objects.filter(run=project.current_run_id or 0, entry__in=sources), counts)
        bulk.update(Entry, _COPIED, [(*best.get(id, [None] * len(_COPIED)), id) for id in batch])


def _best(proposals: QuerySet[Proposal], counts: Counts | None) -> dict[int, list[Any]]:
    """By entry. A correction takes the best rank among its own and those of the entries that it replaces."""
    best: dict[int, list[Any]] = {}
    entry = ("entry", "entry__replaced_by", "entry__form", "entry__rank", "entry__frequency")
    for row in proposals.order_by("-rank").values_list(*_COPIED, "occurrences", *entry, named=True):
        if counts:
            frequency = counts.of(row.frequency, row.entry__form, row.occurrences)
        else:
            frequency = row.entry__frequency if row.entry__rank == row.rank else row.frequency
        for id in filter(None, [row.entry, row.entry__replaced_by]):
            best[id] = [row.rank, round(row.confidence, 2), frequency, row.loan]
    return best
