"""An archive's rows in a scratch SQLite database, where they are checked and migrated.

The scratch database is built by the migrations that the archive names, filled, and taken through the rest.
So an old archive is upgraded just as an old database is, and needs no code of its own.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connections, models, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper

from lexicon_app.archives import schema
from lexicon_app.archives.reading import Archive, damaged, refusing_damage
from lexicon_app.archives.writing import BATCH
from lexicon_app.storage import bulk, files
from lexicon_app.storage.turns import short_transaction

_BATCH_TEXT = 2**22  # characters
_PLAIN = [
    (models.BooleanField, (bool,)),
    (models.IntegerField, (int,)),
    (models.FloatField, (float, int)),
    (models.CharField | models.TextField | models.FileField, (str,)),
]


@contextmanager
def as_default(path: Path | str) -> Iterator[None]:
    """In this thread alone. A data migration that names no database then cannot reach the live one."""
    live = connections["default"]
    with closing(_connect(path)) as scratch:
        connections["default"] = scratch
        try:
            yield
        finally:
            connections["default"] = live


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """For the site's own code to change it, with no effect outside it."""
    with as_default(path), transaction.atomic():
        yield
        connections["default"].run_on_commit.clear()  # they would delete the site's files, or start its jobs


@contextmanager
def beside_default(path: Path) -> Iterator[str]:
    """The name by which a query's `using` reaches it, in this thread."""
    with closing(_connect(path)) as connections[str(path)]:
        try:
            yield str(path)
        finally:
            del connections[str(path)]


def stage(archive: Archive, path: Path) -> None:
    path.write_bytes(_blank(tuple(archive.migrations)))
    with as_default(path):
        tables = {schema.label(model): model for model in schema.models_at(archive.migrations)}
        with refusing_damage():
            try:
                with transaction.atomic():
                    for label, names in archive.manifest["tables"].items():
                        _load(tables[label], names, archive.rows(label))
            except (IntegrityError, DataError, ValidationError, TypeError) as error:
                raise damaged(error) from None
            schema.migrate_to(schema.known())
        if files.names_in_use() - {*archive.files, *archive.manifest["lost"]}:
            raise damaged("it refers to a file that is not its own")


def staged_rows(path: Path, model: Any, fields: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    """In the order of their ids, and as both databases take them. Times are in UTC, as both assume."""
    with closing(_connect(path)) as scratch, scratch.cursor() as cursor:
        quote = scratch.ops.quote_name
        columns = [quote(field.column) for field in fields]
        table, id = quote(model._meta.db_table), quote(model._meta.pk.column)
        cursor.execute(f"SELECT {', '.join(columns)} FROM {table} ORDER BY {id}")
        yield from cursor


def insert(model: Any, fields: Sequence[Any], rows: Iterable[Sequence[Any]]) -> None:
    """Into the default database, a batch at a time."""
    names, size = [field.name for field in fields], 0
    batch: list[tuple[Any, ...]] = []
    for row in rows:
        batch.append(tuple(row))
        size += sum([len(value) for value in row if type(value) is str])
        if len(batch) == BATCH or size > _BATCH_TEXT:
            with short_transaction():
                bulk.insert(model, names, batch)
            batch, size = [], 0
    with short_transaction():
        bulk.insert(model, names, batch)


def empty(model: Any) -> None:
    """Of rows that a migration put there, which the archive has too."""
    connection = connections["default"]
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")


@lru_cache(maxsize=2)
def _blank(migrations: tuple[schema.Migration, ...]) -> bytes:
    """Remembered, since building it is most of the work of opening a small archive, or refusing one."""
    with as_default(":memory:"):
        schema.migrate_to(migrations)
        with closing(connections["default"].connection) as database:
            return database.serialize()


def _connect(path: Path | str) -> DatabaseWrapper:
    options = {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF; PRAGMA cache_size=-32000"}
    wanted = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    return DatabaseWrapper(connections.settings["default"] | wanted)


def _load(model: Any, names: list[str], rows: Iterable[Any]) -> None:
    fields = {field.name: field for field in model._meta.concrete_fields}
    if sorted(names) != sorted(fields):
        raise damaged(f"{schema.label(model)} has the wrong columns")
    readers = [_reader(fields[name]) for name in names]
    empty(model)
    insert(
        model,
        [fields[name] for name in names],
        ([read(value) for read, value in zip(readers, row, strict=True)] for row in rows),
    )


def _reader(field: Any) -> Callable[[Any], Any]:
    """SQLite would store a value of any type in any column."""
    connection, target = connections["default"], field
    while target.is_relation:
        target = target.target_field
    plain = next((types for kind, types in _PLAIN if isinstance(target, kind)), ())

    def read(value: Any) -> Any:
        if type(value) in plain or (value is None and not field.primary_key):
            return value
        if isinstance(target, models.JSONField) or (not plain and isinstance(value, str)):
            return target.get_db_prep_save(target.to_python(value), connection)
        raise damaged(f"{field} has a value of the wrong type")

    return read
