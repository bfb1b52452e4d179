"""Consent outlasts a restore, and what is erased also leaves the backups that the site keeps."""

import logging
from contextlib import closing, suppress
from pathlib import Path
from typing import cast

from django.conf import settings

from lexicon_app.archives import kept_backups, staging
from lexicon_app.archives.backups import backup_stream
from lexicon_app.archives.reading import Archive, open_archive
from lexicon_app.archives.writing import EXTENSION
from lexicon_app.errors import UserError
from lexicon_app.models import Project
from lexicon_app.signals import consent_noted
from lexicon_app.storage import consent_notes, files
from lexicon_app.storage.consent_notes import Note
from lexicon_app.storage.data_dir import schema_lock
from lexicon_app.storage.disk import require_space, write_whole
from lexicon_app.storage.room import SPARE_SPACE

logger = logging.getLogger(__name__)


def noted_since(archive: Archive) -> list[Note]:
    return consent_notes.notes(without=set(archive.manifest.get("consent", [])))


def carry_out(notes: list[Note], staged: Path) -> int:
    """Returns the number of texts, voices and judges that they concern there."""
    if not notes:
        return 0
    with staging.changing(staged):
        projects = list(Project.objects.exclude(memberships=None))
        answers = [consent_noted.send(Project, project=project, notes=notes) for project in projects]
    return sum(cast(int, count) for answer in answers for _, count in answer)


def erasures_waiting() -> set[str]:
    """The notes of those that the kept backups have not been through."""
    names = {note.name for note in consent_notes.notes() if note.erases}
    with suppress(FileNotFoundError):
        names -= set(_done().read_text(encoding="utf-8").split())
    return names if kept_backups.folder().exists() else set()


def erase_from_kept_backups() -> None:
    """Each is replaced in one step, and none is deleted. What is interrupted, the next call does."""
    if not erasures_waiting():
        return
    with schema_lock(settings.DATA_DIR):
        names = consent_notes.names()
        for path in sorted(kept_backups.folder().glob(f"*{EXTENSION}")):
            try:
                _erase_from(path)
            except UserError as error:  # damaged, or from a newer release
                logger.warning("%s may still hold what was erased. %s", path, error)
        kept_backups.drop_unneeded_files()
        write_whole(_done(), [" ".join(names).encode()])


def _erase_from(path: Path) -> None:
    with files.workspace() as scratch, files.also_in(kept_backups.folder() / "files"):
        staged = scratch / "staged.sqlite3"
        with path.open("rb") as file, open_archive(file, "backup") as archive:
            notes, manifest = noted_since(archive), archive.manifest
            # Not one that a person put here, whose files are inside it.
            if archive.file_size or not any(note.erases for note in notes):
                return
            _require_room(scratch, 3 * archive.table_size)
            staging.stage(archive, staged)
        # Withdrawals are left for a restore, since they can still be undone.
        erasures = [note for note in notes if note.erases]
        if carry_out(erasures, staged):
            seen = [*manifest.get("consent", []), *(note.name for note in erasures)]
            details = {"made": manifest["made"], "keys": manifest.get("keys", []), "consent": seen}
            with staging.as_default(staged), closing(backup_stream(kept_backups.share, **details)) as chunks:
                write_whole(path, chunks)


def _require_room(folder: Path, size: int) -> None:
    try:
        require_space(folder, size + SPARE_SPACE)
    except UserError as error:
        raise OSError(str(error)) from None  # no fault of the backup's, so it is tried again


def _done() -> Path:
    return settings.DATA_DIR / "erased-from-backups"
