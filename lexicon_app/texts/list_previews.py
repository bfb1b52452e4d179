"""Word lists and tables of spellings on their way through the preview. The page carries the choices."""

from collections.abc import Callable

from django.db import transaction

from lexicon_app.formats.documents import Mapping
from lexicon_app.formats.wordlists import WordFile
from lexicon_app.models import Project, WaitingList
from lexicon_app.storage import files

Read = Callable[[Project, str, bytes, Mapping], WordFile]


def hold_list(project: Project, kind: str, name: str, data: bytes, read: Read) -> WaitingList:
    """A file that cannot be read is not stored."""
    read(project, name, data, Mapping())
    return project.waiting_lists.get_or_create(kind=kind, name=name, file=files.store(data))[0]


def discard_list(waiting: WaitingList) -> None:
    WaitingList.objects.filter(pk=waiting.pk).delete()
    transaction.on_commit(lambda: files.release([waiting.file.name]))
