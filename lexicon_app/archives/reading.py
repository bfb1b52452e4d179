"""Opening an archive, which may be damaged or made to do harm. Nothing is ever unpacked by its own name."""

import hashlib
import json
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated, Any, Literal, NotRequired
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from annotated_types import MinLen, Predicate
from typing_extensions import TypedDict

from lexicon_app.archives import schema
from lexicon_app.archives.writing import MANIFEST, VERSION
from lexicon_app.errors import UserError
from lexicon_app.models.shapes import Text, Whole

LARGEST_RATIO = 250  # unpacked to packed; the compression that is used cannot reach it
LONGEST_LINE = 32 * 2**20
_HASH = re.compile(r"[0-9a-f]{64}")
_MEMBER = re.compile(rf"{re.escape(MANIFEST)}|tables/\w+\.\w+\.jsonl|files/{_HASH.pattern}")
_OTHER_KIND = {
    "backup": "This is one project's archive, not a backup. Import it on the Projects page.",
    "project": "This is a backup of a whole site, not a project's archive. The Backups page restores it.",
}
StoredName = Annotated[str, Predicate(lambda name: bool(_HASH.fullmatch(name)))]


class Manifest(TypedDict):
    migrations: Annotated[list[tuple[Text, Text]], MinLen(1)]
    tables: dict[Text, list[Text]]
    files: list[StoredName]
    lost: list[StoredName]
    made: Text
    keys: NotRequired[list[Text]]
    consent: NotRequired[list[Text]]


def conforms(shape: Any, extra: Literal["forbid", "ignore"] = "forbid") -> Callable[[Any], bool]:
    """A test of whether a JSON value has this type."""
    from pydantic import TypeAdapter, ValidationError  # slow to load, and most starts open no archive

    adapter = TypeAdapter(shape)

    def test(value: Any) -> bool:
        try:
            # As JSON, in which an array may stand for a tuple and half a surrogate pair is an error.
            adapter.validate_json(json.dumps(value), strict=True, extra=extra)
        except ValidationError:
            return False
        return True

    return test


def damaged(reason: object) -> UserError:
    return UserError(
        f"The archive is damaged or has been altered ({str(reason)[:200]}). Nothing was changed."
    )


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OverflowError) as error:
        raise damaged(error) from None


class Archive:
    def __init__(self, zip: ZipFile, size: int, kind: str) -> None:
        self.zip = zip
        self._check_members(size)
        with refusing_damage():
            self.manifest: dict[str, Any] = json.loads(zip.read(MANIFEST))
        self._check_manifest(kind)
        self.migrations: list[schema.Migration] = [(app, name) for app, name in self.manifest["migrations"]]
        schema.refuse_newer(self.migrations, "This archive")
        self.files: list[str] = self.manifest["files"]
        self.table_size, self.file_size = (
            sum(member.file_size for member in zip.infolist() if member.filename.startswith(folder))
            for folder in ("tables/", "files/")
        )

    def rows(self, label: str) -> Iterator[Any]:
        with self.zip.open(f"tables/{label}.jsonl") as member:
            while line := member.readline(LONGEST_LINE):
                yield json.loads(line)

    def file(self, name: str) -> IO[bytes]:
        return self.zip.open(f"files/{name}")

    def size_of(self, name: str) -> int:
        return self.zip.getinfo(f"files/{name}").file_size

    def holds(self, name: str) -> bool:
        """Whether the stored file is inside. If it is, it has to be intact."""
        if f"files/{name}" not in self.zip.NameToInfo:
            return False
        with refusing_damage():
            if not _matches(self.file(name), name):
                raise damaged("a stored file has changed")
        return True

    def _check_members(self, size: int) -> None:
        members = self.zip.infolist()
        for member in members:
            if not _MEMBER.fullmatch(member.filename):
                raise UserError(
                    f"This is not a Fieldlex archive: {member.filename[:80]!r} has no place in one."
                )
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.header_offset < 0:
                raise damaged("it is packed in another way")
        if MANIFEST not in self.zip.NameToInfo:
            raise UserError("This is not a Fieldlex archive: it has no list of contents.")
        unpacked = sum(member.file_size for member in members)
        if unpacked > LARGEST_RATIO * size or self.zip.getinfo(MANIFEST).file_size > LONGEST_LINE:
            raise UserError(f"The archive would unpack to {unpacked / 1e6:,.0f} MB, too much for a real one.")

    def _check_manifest(self, kind: str) -> None:
        manifest = self.manifest
        if not isinstance(manifest, dict) or not conforms(Whole)(manifest.get("version")):
            raise damaged("it has no version")
        if manifest["version"] > VERSION:
            raise UserError("This archive was saved by a newer Fieldlex. Install that version to open it.")
        if manifest.get("format") != f"fieldlex {kind}":
            raise UserError(_OTHER_KIND[kind])
        if not conforms(Manifest, "ignore")(manifest):
            raise damaged("its list of contents is wrong")


@contextmanager
def open_archive(file: IO[bytes], kind: str) -> Iterator[Archive]:
    size = file.seek(0, 2)
    try:
        zip = ZipFile(file)
    except (BadZipFile, NotImplementedError, ValueError, OSError):
        raise UserError(
            "This is not a Fieldlex archive, or it was cut short while being copied. Nothing was changed."
        ) from None
    with zip:
        yield Archive(zip, size, kind)


def intact(path: Path) -> bool:
    """Whether a stored file is there, with the content that its name promises."""
    return path.is_file() and _matches(path.open("rb"), path.name)


def _matches(file: Any, name: str) -> bool:
    with file:
        return hashlib.file_digest(file, "sha256").hexdigest() == name
