"""Taking back a linguist's decision, so that the speakers' verdicts count again."""

from typing import Any

from django.db import transaction

from annotation.judging.outcomes import refresh_statuses
from lexicon_app.models import Entry


@transaction.atomic
def reopen(entry: Entry, *, user: Any) -> None:
    entry.project.lock()
    row = Entry.objects.filter(pk=entry.pk)
    if row.filter(settled=True).update(settled=False):
        refresh_statuses(row)
        entry.changes.create(user=user, action="Took back the decision")
    entry.refresh_from_db()
