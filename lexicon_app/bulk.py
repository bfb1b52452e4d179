"""Writing many rows from plain tuples. Model instances would hold the write lock far longer."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from django.db import connection, models

_BATCH = 500  # rows; SQLite takes 32,766 values


def insert(model: type[models.Model], names: Sequence[str], rows: Iterable[tuple[Any, ...]]) -> None:
    """Values go to the database as they are. Fields that are not named take their defaults."""
    others = [field for field in model._meta.fields if not field.primary_key and field.name not in names]
    defaults = tuple(field.get_db_prep_save(field.get_default(), connection) for field in others)
    columns = _columns(model, [*names, *(field.name for field in others)])
    start = f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES "
    values = [row + defaults for row in rows]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            from psycopg2.extras import execute_values

            execute_values(cursor, start + "%s", values, page_size=2000)
        else:
            # Many rows to a statement, since the search index is written out after each.
            one, whole = f"({', '.join(['%s'] * len(columns))})", len(values) // _BATCH * _BATCH
            batches = ([*chain(*values[first : first + _BATCH])] for first in range(0, whole, _BATCH))
            if whole:
                cursor.executemany(start + ", ".join([one] * _BATCH), batches)  # type: ignore[arg-type]
            if rest := values[whole:]:
                cursor.execute(start + ", ".join([one] * len(rest)), [*chain(*rest)])


def update(model: type[models.Model], names: Sequence[str], rows: Iterable[tuple[Any, ...]]) -> None:
    """Each row has the named fields' values, then the id."""
    changes = ", ".join(f"{column} = %s" for column in _columns(model, names))
    sql = f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            from psycopg2.extras import execute_batch

            execute_batch(cursor, sql, rows, page_size=500)
        else:
            cursor.executemany(sql, list(rows))


def _columns(model: type[models.Model], names: Sequence[str]) -> list[str]:
    columns = {field.name: str(field.column) for field in model._meta.fields}
    return [connection.ops.quote_name(columns[name]) for name in names]
