"""Uploads and recordings, stored under the hash of their content."""

import hashlib
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import Error, models
from filelock import FileLock, Timeout

from lexicon_app.signals import files_deleted
from lexicon_app.storage.disk import write_whole

_also_in: ContextVar[Path | None] = ContextVar("also_in", default=None)


class ContentStorage(FileSystemStorage):
    def path(self, name: str) -> str:
        own, folder = super().path(name), _also_in.get()
        return str(folder / Path(own).name) if folder and not Path(own).exists() else own

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    def _save(self, name: str, content: Any) -> str:
        """A name promises its content, so the file takes it only once it is whole and on the disk."""
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            write_whole(path, content.chunks())
        except PermissionError:
            # On Windows, when another request stored the same content meanwhile and has it open.
            if not path.exists():
                raise
        return name


def content_name(content: File | bytes) -> str:
    digest = hashlib.sha256()
    for chunk in [content] if isinstance(content, bytes) else content.chunks():
        digest.update(chunk)
    return digest.hexdigest()


def store(content: File | bytes) -> str:
    """The name to put in a FileField."""
    name = content_name(content)
    if not default_storage.exists(name):
        default_storage.save(name, ContentFile(content) if isinstance(content, bytes) else content)
    return name


def load(name: str | None) -> bytes:
    with default_storage.open(name or "") as file:
        return file.read()


@contextmanager
def also_in(folder: Path) -> Iterator[None]:
    """Meanwhile this thread looks there for the files that the site no longer has. For reading only."""
    token = _also_in.set(folder)
    try:
        yield
    finally:
        _also_in.reset(token)


def names_in_use() -> set[str]:
    return {
        name
        for model in apps.get_models()
        for field in model._meta.fields
        if isinstance(field, models.FileField)
        for name in model._default_manager.values_list(field.name, flat=True)
        if name
    }


def release(names: Iterable[str | None]) -> None:
    """Delete those of the files that no row refers to. Call it once the rows' removal is committed."""
    if not (named := {name for name in names if name}):
        return
    with suppress(OSError), _guard():  # the removal stands, whatever becomes of its files
        unused = named - names_in_use()
        for name in unused if _held() else _delete(unused):
            (_folder("released") / name).touch()


@contextmanager
def hold() -> Iterator[str]:
    """Meanwhile no process deletes a stored file. It takes no space, so a full disk can be backed up."""
    name = uuid.uuid4().hex
    with ExitStack() as stack:
        stack.callback(tidy)
        with _guard():
            stack.enter_context(FileLock(_folder("work") / f"{name}.lock", thread_local=False))
        yield name


@contextmanager
def releasing_unused() -> Iterator[None]:
    """Around a deletion of many transactions. The files that it frees go afterwards, even after a crash."""
    with hold():
        with suppress(OSError):
            for name in names_in_use():
                (_folder("released") / name).touch()
        yield


@contextmanager
def workspace() -> Iterator[Path]:
    """A hold with a scratch folder, which is removed even after a crash."""
    with hold() as name:
        (folder := _folder("work") / name).mkdir()
        yield folder


def tidy() -> None:
    """Finish the deletions that had to wait. Whatever fails is left for the next call."""
    with suppress(OSError, Error), _guard():
        if _held() or not (waiting := list(_folder("released").iterdir())):
            return
        left = _delete({note.name for note in waiting} - names_in_use())
        for note in waiting:
            if note.name not in left:
                note.unlink()


def _delete(names: set[str]) -> set[str]:
    """Returns those that have to wait."""
    left = set()
    for name in names:
        try:
            default_storage.delete(name)
        except PermissionError:  # on Windows, while someone is playing it
            left.add(name)
    files_deleted.send(None, names=names - left)
    return left


def _held() -> bool:
    """Also removes what is left of holds that are over."""
    held = False
    for path in list(_folder("work").iterdir()):
        lock = path.with_suffix(".lock")
        try:
            with FileLock(lock, timeout=0):
                shutil.rmtree(path.with_suffix(""), ignore_errors=True)
            with suppress(FileNotFoundError, PermissionError):  # on Windows, while a virus scanner reads it
                lock.unlink()
        except Timeout:
            held = True
    return held


def _guard() -> FileLock:
    return FileLock(settings.DATA_DIR / "files.lock")


def _folder(name: str) -> Path:
    folder = settings.DATA_DIR / name
    folder.mkdir(exist_ok=True)
    return folder
