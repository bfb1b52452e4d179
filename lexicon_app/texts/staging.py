"""Writing a long text a little at a time, since on SQLite one long transaction would hold up every project.

It goes into a project with no members, which no page or export reaches, and is moved from there.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, groupby

from lexicon_app.formats.documents import Record
from lexicon_app.models import Corpus, Project
from lexicon_app.projects.lifecycle import STAGED
from lexicon_app.storage.erasure import purge
from lexicon_app.storage.turns import short_transaction
from lexicon_app.texts.revisions import insert_utterances, weight

BATCH = 1_000_000  # by `weight`: about 5,000 ordinary sentences


@contextmanager
def staged(records: Sequence[Record]) -> Iterator[Corpus]:
    """A corpus of the records, which is deleted afterwards unless it was given a project."""
    stage = Project.objects.create(name=STAGED)
    try:
        corpus = stage.corpora.create()
        totals = accumulate(map(weight, records))
        for _, batch in groupby(enumerate(records, 1), lambda _: next(totals) // BATCH):
            with short_transaction():
                insert_utterances(corpus, batch)
        yield corpus
    finally:
        purge(Project.objects.filter(pk=stage.pk))
