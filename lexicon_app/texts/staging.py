"""Writing a long text a little at a time, since on SQLite one long transaction would hold up every project.

It goes into a project with no name and no members, which no page or export reaches, and is moved from there.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from itertools import accumulate, groupby

from django.db import transaction
from django.utils import timezone

from lexicon_app.formats.documents import Record
from lexicon_app.models import Corpus, Project, Utterance
from lexicon_app.storage import bulk
from lexicon_app.texts.revisions import insert_utterances, weight

BATCH = 1_000_000  # by `weight`: about 5,000 ordinary sentences
_PAUSE = 0.11  # seconds; a writer that waits on SQLite tries again ten times a second
_DELETED_AT_ONCE = 2000
_ABANDONED = timedelta(minutes=30)


@contextmanager
def staged(records: Sequence[Record]) -> Iterator[Corpus]:
    """A corpus of the records, which is deleted afterwards unless it was given a project."""
    for abandoned in Project.objects.filter(
        name="", memberships=None, created__lt=timezone.now() - _ABANDONED
    ):
        _clear(abandoned)
    stage = Project.objects.create(name="")
    try:
        corpus = stage.corpora.create()
        totals = accumulate(map(weight, records))
        for _, batch in groupby(enumerate(records, 1), lambda _: next(totals) // BATCH):
            with transaction.atomic():
                insert_utterances(corpus, batch)
            time.sleep(_PAUSE)
        yield corpus
    finally:
        _clear(stage)


def _clear(stage: Project) -> None:
    left = Utterance.objects.filter(corpus__project=stage).values_list("pk", flat=True)
    while ids := list(left[:_DELETED_AT_ONCE]):
        with transaction.atomic():
            bulk.delete(Utterance.objects.filter(pk__in=ids))
        time.sleep(_PAUSE)
    stage.delete()
