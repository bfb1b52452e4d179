"""The folder that holds the database, the uploads and the secret key."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from lexicon_app.errors import UserError
from lexicon_app.storage.disk import write_whole

USUAL_PORT = 8000


class InUse(UserError):
    """Another process has the data folder."""


def data_dir() -> Path:
    folder = Path(
        os.environ.get("FIELDLEX_DATA_DIR") or platformdirs.user_data_dir("fieldlex", appauthor=False)
    )
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Made at the first start. Several processes may start at once."""
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            write_whole(path, [secrets.token_urlsafe(50).encode()])
        return path.read_text(encoding="ascii")


def restored_keys(folder: Path) -> list[str]:
    """The secret keys that came with restored backups. They signed the sessions on speakers' phones."""
    path = folder / "restored-keys"
    return path.read_text(encoding="utf-8").splitlines() if path.exists() else []


def add_restored_keys(folder: Path, keys: Iterable[str]) -> None:
    lines = dict.fromkeys(f"{key}\n".encode() for key in [*restored_keys(folder), *keys] if key)
    write_whole(folder / "restored-keys", lines)


def note_serving(folder: Path, port: int, *, lan: bool) -> None:
    with suppress(OSError):  # a full disk must not stop the site
        write_whole(folder / "port", [b"%d" % port])
        write_whole(folder / "serving", [b"lan" if lan else b"laptop"])


def serving(folder: Path) -> str:
    """While the folder is in use: "lan" or "laptop", or nothing if no site is ready."""
    with suppress(OSError):
        return (folder / "serving").read_text(encoding="ascii")
    return ""


def last_port(folder: Path) -> int:
    """The one that the site is on, or was when it last ran."""
    path = folder / "port"
    return int(path.read_bytes()) if path.exists() else USUAL_PORT


@contextmanager
def exclusive_use(folder: Path) -> Iterator[None]:
    """The system drops the lock when its process dies, so a crash never leaves it behind."""
    lock = FileLock(folder / "in-use.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise InUse(f"Fieldlex is already running on the data in {folder}. Stop that one first.") from None
    try:
        with suppress(OSError):
            (folder / "serving").unlink()  # the last site's
        yield
    finally:
        lock.release()


def schema_lock(folder: Path) -> FileLock:
    """Held while migrating or restoring. A server's web processes start together, and share the folder."""
    return FileLock(folder / "migrate.lock")
