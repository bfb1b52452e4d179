"""Writing a file so that a crash, a power cut or a full disk leaves the old one or the new one."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from lexicon_app.errors import UserError

_CHUNK = 2**20


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while chunk := file.read(_CHUNK):
            yield chunk


def write_whole(path: Path, chunks: Iterable[bytes]) -> None:
    """Only its owner can read the file."""
    handle, name = tempfile.mkstemp(".partial", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.writelines(chunks)
        put_in_place(Path(name), path)
    finally:
        Path(name).unlink(missing_ok=True)


def put_in_place(finished: Path, path: Path) -> None:
    with finished.open("r+b") as file:  # Windows flushes only what is open for writing
        os.fsync(file.fileno())
    finished.replace(path)
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def remove_partial(folder: Path) -> None:
    """What a killed writer left. Call it only while nothing else writes there."""
    for path in folder.glob("*.partial"):
        path.unlink(missing_ok=True)


def require_space(folder: Path, size: int) -> None:
    if (free := shutil.disk_usage(folder).free) < size:
        raise UserError(
            f"The disk is too full: this needs {size / 1e6:,.0f} MB, and {free / 1e6:,.0f} MB are free."
        )
