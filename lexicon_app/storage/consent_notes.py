"""Changes of consent and of access, noted beside the database so that they outlast a restore.

A note is a file's name, which a full disk still has room for. A backup lists the notes that it was made
after. The others are carried out on it.
"""

import hashlib
import logging
import re
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

from django.conf import settings
from django.db import transaction

Kind = Literal["text", "voice", "judge", "account", "secret"]
Action = Literal[
    "withdrawn", "unnamed", "erased", "erased-with-corrections", "code", "role", "password", "revoked"
]

logger = logging.getLogger(__name__)


class Note(NamedTuple):
    name: str
    mark: str
    # A withdrawn voice's name, which also has to hide the sentences of a later upload, a text's likeness,
    # or the present role, code or password. A full disk leaves it empty.
    content: str

    @property
    def action(self) -> str:
        return self.mark.split("_")[-1]

    @property
    def erases(self) -> bool:
        return self.action.startswith("erased")


def mark(project: Any, kind: Kind, subject: object, action: Action) -> str:
    """`subject` is a name, a UUID or a digest, which the mark hides. An account's may have no project."""
    return f"{_digest(project)}_{_digest(project, kind, subject)}_{action}"


def note(project: Any, mark: str, *, holds: bool = True, content: str = "") -> None:
    """Replaces any with that mark, or takes it back. Only on commit, so a scratch copy notes nothing."""

    def write() -> None:
        with _standing_anyway():
            folder().mkdir(exist_ok=True)
            earlier, path = _paths(f"{mark}."), folder() / f"{mark}.{uuid.uuid4().hex[:12]}"
            path.touch(0o600)
            for each in earlier:
                each.unlink(missing_ok=True)
            path.write_bytes(content.encode())

    def delete() -> None:
        with _standing_anyway():
            for path in _paths(mark):
                path.unlink()

    # An imported project's follow-ups can give any text.
    if re.fullmatch(rf"{_digest(project)}_[0-9a-f]{{16}}_[a-z-]{{1,30}}", mark):
        transaction.on_commit(write if holds else delete)


def forget_voices(project: Any) -> None:
    """Of a deleted project. The marks stay, since a restore can bring it back."""
    with _standing_anyway():
        for path in _paths(f"{_digest(project)}_*_withdrawn"):
            path.write_bytes(b"")


def names() -> list[str]:
    return [path.name for path in _paths()]


def notes(*, without: Collection[str] = ()) -> list[Note]:
    return [
        Note(path.name, path.stem, path.read_bytes().decode(errors="replace"))
        for path in _paths()
        if path.name not in without
    ]


@contextmanager
def _standing_anyway() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        logger.warning("A change of consent or access was made, but may not outlast a restore: %s", error)


def _digest(project: Any, *subject: object) -> str:
    """With its id, since an imported copy of a project has the same UUID."""
    text = "\n".join(map(str, [project.pk, project.uuid, *subject] if project else subject))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _paths(start: str = "") -> list[Path]:
    return sorted(folder().glob(f"{start}*"))


def folder() -> Path:
    return settings.DATA_DIR / "consent"
