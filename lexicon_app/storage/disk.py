"""Writing a file so that a crash, a power cut or a full disk leaves the old one or the new one."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, TypeVar

from lexicon_app.errors import UserError

T = TypeVar("T")

_CHUNK = 2**20
# Seconds. Windows neither renames nor deletes a file that is open, as each new one is in a virus scanner.
_PAUSES = [0.01 * 2**step for step in range(9)] if os.name == "nt" else []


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
        _discard(Path(name))


def put_in_place(finished: Path, path: Path) -> None:
    with _once_free(lambda: finished.open("r+b")) as file:  # Windows flushes only what is open for writing
        os.fsync(file.fileno())
    _once_free(lambda: finished.replace(path))
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def remove_partial(folder: Path) -> None:
    """What a killed writer left. Call it only while nothing else writes there."""
    for path in folder.glob("*.partial"):
        _discard(path)


def require_space(folder: Path, size: int) -> None:
    if (free := shutil.disk_usage(folder).free) < size:
        raise UserError(
            f"The disk is too full: this needs {size / 1e6:,.0f} MB, and {free / 1e6:,.0f} MB are free."
        )


def _once_free(action: Callable[[], T]) -> T:
    for pause in _PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def _discard(partial: Path) -> None:
    with suppress(FileNotFoundError, PermissionError):  # on Windows, one that is open waits for next time
        partial.unlink()
