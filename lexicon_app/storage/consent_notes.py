"""What was withdrawn, erased or made anonymous, noted beside the database so that it outlasts a restore.

A note is a file's name, which a full disk still has room for. A backup lists the notes that it was made
after. The others are carried out on it, so that a later text of the same name is never taken for the earlier.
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

Kind = Literal["text", "voice", "judge"]
Action = Literal["withdrawn", "unnamed", "erased", "erased-with-corrections"]

logger = logging.getLogger(__name__)


class Note(NamedTuple):
    name: str
    mark: str
    voice: str  # a withdrawn one's name, which also has to hide the sentences of a later upload

    @property
    def erases(self) -> bool:
        return self.mark.split("_")[-1].startswith("erased")


def mark(project: Any, kind: Kind, subject: object, action: Action) -> str:
    """`subject` is a text's or a voice's name, or a judge's UUID. The mark does not give it away."""
    return f"{_digest(project)}_{_digest(project, kind, subject)}_{action}"


def note(project: Any, mark: str, *, holds: bool = True, voice: str = "") -> None:
    """Or take it back. Either waits for the transaction's commit, and so a scratch copy notes nothing."""

    def write() -> None:
        with _standing_anyway():
            _folder().mkdir(exist_ok=True)
            (_folder() / f"{mark}.{uuid.uuid4().hex[:12]}").write_bytes(voice.encode())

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
        for path in _paths(_digest(project)):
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
        logger.warning("A change of consent was made, but may not outlast a restore: %s", error)


def _digest(project: Any, *subject: object) -> str:
    """With its id, since an imported copy of a project has the same UUID."""
    text = "\n".join(map(str, [project.pk, project.uuid, *subject]))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _paths(start: str = "") -> list[Path]:
    return sorted(_folder().glob(f"{start}*"))


def _folder() -> Path:
    return settings.DATA_DIR / "consent"
