"""A backup: every table, every stored file, and the keys that signed the sessions."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

from django.conf import settings

from lexicon_app.archives import schema
from lexicon_app.archives.reading import open_archive
from lexicon_app.archives.writing import Stream, Table, stream
from lexicon_app.errors import UserError
from lexicon_app.models import Attempt, Worker
from lexicon_app.storage import consent_notes
from lexicon_app.storage.disk import write_whole

# Out of date within minutes.
LEFT_OUT = {schema.label(Worker), schema.label(Attempt)}


def backup_stream(keep_beside: Callable[[Path], None] | None = None, **details: Any) -> Stream:
    """`details` go in its manifest."""
    usual = {"keys": [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS], "consent": consent_notes.names()}
    return stream("backup", _tables, keep_beside=keep_beside, **usual | details)


def save_backup(path: Path) -> int:
    """Returns the number of stored files that were missing or damaged, and so are not in it."""
    if not schema.applied():
        raise UserError(f"There is no Fieldlex data in {settings.DATA_DIR}. Name its folder with --data-dir.")
    if path.is_dir() or not path.parent.is_dir():
        raise UserError(f"Cannot save as {path}. Name a file in a folder that exists.")
    if path.exists() and path.resolve().is_relative_to(settings.DATA_DIR.resolve()) and not is_zipfile(path):
        raise UserError(f"{path} is part of the site's data. Save the backup somewhere else.")
    with closing(backup_stream()) as chunks:
        write_whole(path, chunks)
    with path.open("rb") as file, open_archive(file, "backup") as archive:
        return len(archive.manifest["lost"])


def _tables(migrations: list[schema.Migration]) -> list[Table]:
    """By the database's own migrations, since one backup is made just before an upgrade."""
    models = schema.models_at(migrations)
    return [Table(model._base_manager.all()) for model in models if schema.label(model) not in LEFT_OUT]
