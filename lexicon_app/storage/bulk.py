"""Writing many rows from plain tuples. Model instances would hold the write lock far longer."""

import json
from collections.abc import Iterable, Sequence
from io import StringIO
from itertools import chain, groupby
from typing import Any, TypeVar

from django.db import connection, models

Row = tuple[Any, ...]
Key = TypeVar("Key")

MOST_IDS = 5000  # in one query; well under SQLite's limit on parameters
_BATCH = 500  # rows; SQLite takes 32,766 values


def as_json(value: Any) -> str | None:
    """For a JSON column, which is null where it would be empty."""
    return json.dumps(value, ensure_ascii=False) if value else None


def insert(model: type[models.Model], names: Sequence[str], rows: Iterable[Row]) -> None:
    """Values go to the database as they are. Fields that are not named take their defaults."""
    others = [field for field in model._meta.fields if not field.primary_key and field.name not in names]
    defaults = tuple(field.get_db_prep_save(field.get_default(), connection) for field in others)
    columns = _columns(model, [*names, *(field.name for field in others)])
    target = f"{model._meta.db_table} ({', '.join(columns)})"
    (_copy if connection.vendor == "postgresql" else _insert)(target, list(rows), defaults)


def _insert(target: str, rows: list[Row], defaults: Row) -> None:
    """Many rows to a statement, since SQLite writes out its search index after each."""

    def statement(batch: list[Row]) -> str:
        one = f"({', '.join(['%s'] * len(batch[0] + defaults))})"
        return f"INSERT INTO {target} VALUES {', '.join([one] * len(batch))}"

    with connection.cursor() as cursor:
        for _, alike in groupby(_batches(rows), len):
            batches = list(alike)
            values: Any = ([*chain(*(row + defaults for row in batch))] for batch in batches)
            cursor.executemany(statement(batches[0]), values)


def _batches(rows: list[Row]) -> Iterable[list[Row]]:
    return (rows[first : first + _BATCH] for first in range(0, len(rows), _BATCH))


def _copy(target: str, rows: list[Row], defaults: Row) -> None:
    end = "".join(f",{_cell(value)}" for value in defaults) + "\n"
    table = StringIO("".join([",".join(map(_cell, row)) + end for row in rows]), newline="")
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.copy_expert(f"COPY {target} FROM STDIN (FORMAT csv)", table)


def _cell(value: Any) -> str:
    """PostgreSQL's CSV, in which only an empty cell without quotes is null."""
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"'
    if value is None:
        return ""
    return (
        _cell(value.dumps(value.adapted)) if hasattr(value, "adapted") else str(value)
    )  # JSON comes wrapped


def update(model: type[models.Model], names: Sequence[str], rows: Iterable[Row]) -> None:
    """Each row has the named fields' values, then the id."""
    table, columns = model._meta.db_table, _columns(model, names)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            from psycopg2.extras import execute_batch

            changes = ", ".join(f"{column} = %s" for column in columns)
            execute_batch(cursor, f"UPDATE {table} SET {changes} WHERE id = %s", rows, page_size=500)
            return
        # Many rows to a statement, as in `_insert`.
        changes = ", ".join(f"{column} = given.column{number}" for number, column in enumerate(columns, 1))
        one = f"({', '.join(['%s'] * (len(columns) + 1))})"
        for batch in _batches(list(rows)):
            cursor.execute(
                f"UPDATE {table} SET {changes} FROM (VALUES {', '.join([one] * len(batch))}) AS given "
                f"WHERE id = given.column{len(columns) + 1}",
                [*chain(*batch)],
            )


def delete(rows: models.QuerySet[Any]) -> None:
    """As `rows.delete()`, but loads none of them if all their references cascade. Inside a transaction."""
    referring = [
        (
            relation.on_delete,
            relation.field.model._base_manager.filter(**{f"{relation.field.name}__in": rows}),
        )
        for relation in rows.model._meta.get_fields(include_hidden=True)
        if isinstance(relation, models.ForeignObjectRel)
    ]
    if any(
        (on_delete is not models.CASCADE or others.model is rows.model) and others.exists()
        for on_delete, others in referring
    ):
        rows.delete()
        return
    for _, others in referring:
        others.delete()
    delete_alone(rows)


def delete_alone(rows: models.QuerySet[Any]) -> None:
    """Rows that nothing refers to any more."""
    meta = rows.model._meta
    ids, values = rows.order_by().values("pk").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {meta.db_table} WHERE {meta.pk.column} IN ({ids})", values)


def _columns(model: type[models.Model], names: Sequence[str]) -> list[str]:
    columns = {field.name: str(field.column) for field in model._meta.fields}
    return [connection.ops.quote_name(columns[name]) for name in names]


def id_batches(ids: Sequence[Key]) -> Iterable[Sequence[Key]]:
    return (ids[first : first + MOST_IDS] for first in range(0, len(ids), MOST_IDS))
