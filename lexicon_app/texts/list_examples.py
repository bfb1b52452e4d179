"""Sentences go to FLEx as examples and come back in its word lists, where erasing has to reach them."""

from contextlib import suppress

from django.db import transaction

from lexicon_app.formats.documents import FormatError, Mapping
from lexicon_app.formats.list_examples import without_examples
from lexicon_app.formats.source import Source
from lexicon_app.models import Project, WaitingList, WordList
from lexicon_app.storage import files
from lexicon_app.storage.turns import turn


def drop_examples(project: Project) -> None:
    """All of them, since one may have been respelt or edited there."""
    for word_list in project.word_lists.all():
        read_as = Mapping(**word_list.mapping)
        _rewrite(word_list, read_as, mapping=word_list.mapping | {"encoding": read_as.encoding and "utf-8"})
    for waiting in project.waiting_lists.filter(kind=WaitingList.Kind.WORDS):
        _rewrite(waiting, Mapping())


def _rewrite(row: WordList | WaitingList, read_as: Mapping, **details: object) -> None:
    before = row.file.name
    with suppress(FormatError, FileNotFoundError):  # Erasing must not depend on an unrelated file.
        source = Source(row.name, files.load(before), read_as.encoding)
        source.tolerant = True
        if data := without_examples(source, read_as):
            with turn(row.project):
                type(row).objects.filter(pk=row.pk, file=before).update(file=files.store(data), **details)
                transaction.on_commit(lambda: files.release([before]))
