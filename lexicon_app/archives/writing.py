"""An archive as a stream of bytes. docs/backups.md describes the format."""

import hashlib
import json
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.core.files.storage import default_storage
from django.db import models
from django.utils import timezone

from lexicon_app.archives import schema
from lexicon_app.storage import files
from lexicon_app.storage.disk import chunks_of
from lexicon_app.storage.snapshots import snapshot

VERSION = 1
EXTENSION = ".fieldlex"  # not .zip, which Safari unpacks as it downloads
MANIFEST = "manifest.json"
BATCH = 1000

Stream = Generator[bytes, None, None]
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=str).encode


class Table(NamedTuple):
    rows: models.QuerySet
    withheld: Collection[str] = ()  # fields that are written as null


class _Pipe:
    """What ZipFile writes to, and the stream takes from."""

    def __init__(self) -> None:
        self.waiting: list[bytes] = []

    def write(self, data: bytes) -> int:
        self.waiting.append(data)
        return len(data)

    def flush(self) -> None:
        pass

    def take(self) -> bytes:
        data, self.waiting = b"".join(self.waiting), []
        return data


def stream(
    kind: str,
    choose: Callable[[list[schema.Migration]], Iterable[Table]],
    *,
    keep_beside: Callable[[Path], None] | None = None,
    **details: Any,
) -> Stream:
    """The tables as they stood at one moment, and their files, unless `keep_beside` takes those."""
    pipe: Any = _Pipe()
    with files.hold(), ZipFile(pipe, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        names: set[str] = set()
        tables, lost = {}, []
        with snapshot():
            migrations = schema.applied()
            schema.refuse_newer(migrations)
            for table in choose(migrations):
                label, fields = schema.label(table.rows.model), table.rows.model._meta.concrete_fields
                tables[label] = [field.name for field in fields]
                with archive.open(f"tables/{label}.jsonl", "w", force_zip64=True) as member:
                    for lines in _lines(table, names):
                        member.write(lines)
                        yield pipe.take()
        for name in sorted(names):
            # One bad recording must not stand between a linguist and a backup of the judgments.
            if not (path := Path(default_storage.path(name))).is_file():
                lost.append(name)
            elif keep_beside:
                keep_beside(path)
            elif (yield from _copy(path, archive, pipe)) != name:
                lost.append(name)
        manifest = {
            "format": f"fieldlex {kind}",
            "version": VERSION,
            "release": version("fieldlex"),
            "made": timezone.now(),
            "migrations": migrations,
            "tables": tables,
            "files": sorted(names.difference(lost)),
            "lost": lost,
        }
        archive.writestr(MANIFEST, _encode(manifest | details))
    yield pipe.take()


def _lines(table: Table, names: set[str]) -> Iterator[bytes]:
    """Adds the stored files that the rows refer to to `names`."""
    fields = table.rows.model._meta.concrete_fields
    null = models.Value(None, models.TextField())
    columns = [null if field.name in table.withheld else field.attname for field in fields]
    stored = [place for place, field in enumerate(fields) if isinstance(field, models.FileField)]
    rows = table.rows.order_by(table.rows.model._meta.pk.attname).values_list(*columns).iterator(BATCH)
    while batch := list(islice(rows, BATCH)):
        names.update(row[place] for place in stored for row in batch if row[place])
        yield "".join(f"{_encode(row)}\n" for row in batch).encode()


def _copy(path: Path, archive: ZipFile, pipe: _Pipe) -> Generator[bytes, None, str]:
    """Uncompressed, as sound barely shrinks. Returns the hash of what was read."""
    digest = hashlib.sha256()
    with archive.open(ZipInfo(f"files/{path.name}"), "w", force_zip64=True) as member:
        for chunk in chunks_of(path.open("rb")):
            digest.update(chunk)
            member.write(chunk)
            yield pipe.take()
    return digest.hexdigest()
