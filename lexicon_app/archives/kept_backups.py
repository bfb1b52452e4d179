"""The backups that Fieldlex keeps by itself, in the data folder. They share one copy of each stored file."""

import os
import re
import zlib
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.utils import timezone

from lexicon_app.archives.backups import backup_stream
from lexicon_app.archives.reading import open_archive
from lexicon_app.archives.writing import EXTENSION, MANIFEST
from lexicon_app.errors import UserError
from lexicon_app.storage import room
from lexicon_app.storage.disk import chunks_of, put_in_place, remove_partial, write_whole

REASONS = {
    "start": "At start",
    "hourly": "After an hour of use",
    "upgrade": "Before an upgrade",
    "restore": "Before a restore",
}
ROUTINE = ("start", "hourly")
NEWEST, SPANS = 3, {1: 4, 8: 3}  # hours of use -> how many such spans keep their first backup
CROWDED = 2 * 10**9  # bytes free; too few for an hour of studio WAV
GIVEN_UP = ".deleted"  # marks a shared file that a restore should not miss
UNREADABLE = "unreadable_"  # begins the name of a damaged database that a restore set aside
_TIME = "%Y-%m-%d_%H%M"
_NAME = re.compile(
    rf"(\d+)_(\d{{4}}-\d\d-\d\d_\d{{4}})_({'|'.join(REASONS)})_hour(\d+){re.escape(EXTENSION)}"
)


class Kept(NamedTuple):
    number: int  # gives the order, since the clock may be wrong
    made: datetime
    reason: str
    hour: int  # of use
    path: Path

    @property
    def reason_label(self) -> str:
        return REASONS[self.reason]


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def unreadable() -> list[Path]:
    return sorted(folder().glob(f"{UNREADABLE}*"))


def kept() -> list[Kept]:
    """Newest first."""
    found = [(_NAME.fullmatch(path.name), path) for path in folder().glob(f"*{EXTENSION}")]
    return sorted(
        (
            Kept(
                int(name[1]),
                datetime.strptime(name[2], _TIME).replace(tzinfo=UTC),
                name[3],
                int(name[4]),
                path,
            )
            for name, path in found
            if name
        ),
        reverse=True,
    )


def keep(reason: str, hour: int = 0) -> Path:
    """Adds a backup, unless the newest has the same data and will be kept as long. With the schema lock."""
    (folder() / "files").mkdir(parents=True, exist_ok=True)
    remove_partial(folder())
    newest, draft = next(iter(kept()), None), folder() / "new.partial"
    try:
        with closing(backup_stream(share)) as chunks:
            write_whole(draft, chunks)
        if newest and reason in (*ROUTINE, newest.reason) and _contents(newest.path) == _contents(draft):
            return newest.path
        number = newest.number + 1 if newest else 1
        path = folder() / f"{number:04}_{timezone.now():{_TIME}}_{reason}_hour{hour}{EXTENSION}"
        put_in_place(draft, path)
        return path
    finally:
        draft.unlink(missing_ok=True)


def worth_keeping(backups: list[Kept]) -> set[Kept]:
    """Of a list that is newest first. Restarts add no hours of use, so they displace only the very newest."""
    routine = [backup for backup in backups if backup.reason in ROUTINE]
    wanted = {*routine[:NEWEST], *[backup for backup in backups if backup.reason == "upgrade"][:NEWEST]}
    for hours, count in SPANS.items():
        first = {backup.hour // hours: backup for backup in routine}
        wanted.update([*first.values()][:count])
    # What a restore replaced may be the only copy of some judgments, so only a person deletes it.
    return wanted | {backup for backup in backups if backup.reason == "restore"}


def prune() -> None:
    """With the schema lock."""
    backups = kept()
    for backup in set(backups) - worth_keeping(backups):
        with suppress(PermissionError):  # on Windows, while it is being copied
            backup.path.unlink()
    drop_unneeded_files()


def drop_unneeded_files() -> None:
    """With the schema lock. If a backup cannot be read, there is no telling which files it needs."""
    with suppress(UserError, PermissionError):
        needed = {name for path in folder().glob(f"*{EXTENSION}") for name in files_of(path)}
        for path in (folder() / "files").glob("*"):
            if path.stem not in needed:
                path.unlink()


def give_up_files(names: set[str], **_: Any) -> None:
    """Someone who deletes recordings from a crowded disk needs their room, which the backups would hold."""
    shared = [path for name in names if (path := folder() / "files" / name).exists()]
    if not shared or room.free_space() > CROWDED:
        return
    with suppress(UserError):  # if one cannot be read, there is no telling which files it needs
        # What a restore replaced was not deleted by anyone.
        needed = {name for backup in kept() if backup.reason == "restore" for name in files_of(backup.path)}
        for path in shared:
            if path.name not in needed:
                path.unlink()
                path.with_suffix(GIVEN_UP).touch()


def files_of(path: Path) -> list[str]:
    with path.open("rb") as file, open_archive(file, "backup") as archive:
        return archive.files


def share(stored: Path) -> None:
    if (shared := folder() / "files" / stored.name).exists():
        return
    try:
        os.link(stored, shared)  # takes no space, and a stored file never changes
    except OSError:  # FAT, as on a memory stick, has no links
        write_whole(shared, chunks_of(stored.open("rb")))


def _contents(path: Path) -> list[tuple[str, int, int]] | None:
    """None for a damaged archive."""
    with suppress(BadZipFile, zlib.error, EOFError), ZipFile(path) as archive:
        if not archive.testzip():
            members = archive.infolist()
            return [
                (each.filename, each.file_size, each.CRC) for each in members if each.filename != MANIFEST
            ]
    return None
