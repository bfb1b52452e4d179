"""Leaving nothing of erased rows in SQLite's files, in steps short enough that verdicts get in between.

`secure_delete` blanks a row as it is deleted. That leaves the search index, the log, and the odd copy that
SQLite left behind when it moved a row to another page. Only rewriting the file removes the last.
"""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection, models, transaction

from lexicon_app.storage.bulk import delete_alone
from lexicon_app.storage.turns import batches, short_transaction

REWRITTEN_AT_ONCE = 32 * 2**20  # bytes; a larger database would hold up verdicts, so it waits for a start
_MERGED_PAGES = 400  # of a search index, in one step


def leave_no_trace() -> None:
    """In the erasing transaction, or after it. What a crash or a reader interrupts, `finish` does later."""
    note_traces()
    transaction.on_commit(finish)


def note_traces() -> None:
    if connection.vendor == "sqlite" and _ask("PRAGMA journal_mode") == "wal":  # as a scratch copy's is not
        (_notes() / f"{uuid.uuid4().hex}.overwrite").touch()


def finish() -> None:
    if connection.vendor != "sqlite" or not (notes := list(_notes().glob("*.overwrite"))):
        return
    with suppress(OperationalError, OSError):  # a full disk; the erasure stands
        for table in connection.introspection.table_names():
            if table.endswith("_search"):
                _merge_index(table)
        if _ask("PRAGMA page_count") * _ask("PRAGMA page_size") <= REWRITTEN_AT_ONCE:
            _ask("VACUUM")
        else:
            (_notes() / "rewrite").touch()
        if _empty_log():
            for note in notes:
                note.unlink(missing_ok=True)


def rewrite_if_due() -> None:
    """Before the site takes requests, since every writer waits for it."""
    if connection.vendor == "sqlite" and (note := _notes() / "rewrite").exists():
        with suppress(OperationalError):  # it needs as much free space as the database takes
            _ask("VACUUM")
            if _empty_log():
                note.unlink()


def purge(rows: models.QuerySet) -> None:
    """Delete the rows and all that needs them, protected or not. Outside a transaction, a batch at a time."""
    fields = rows.model._meta.get_fields(include_hidden=True)
    # Higher subjects first, so that a project's speakers go before the entries that they may be judging.
    relations: list[Any] = [field for field in reversed(fields) if isinstance(field, models.ManyToOneRel)]
    for ids in batches(list(rows.order_by().values_list("pk", flat=True))):
        for relation in relations:
            field = relation.field
            referring = field.model._base_manager.filter(**{f"{field.name}__in": ids})
            if field.null and relation.on_delete is not models.CASCADE:
                with short_transaction():
                    referring.update(**{field.name: None})
            else:
                purge(referring)
        with short_transaction():
            delete_alone(rows.model._base_manager.filter(pk__in=ids))


def _merge_index(index: str) -> None:
    """FTS5 drops deleted rows' trigrams only as it merges. A negative number starts a merge of everything."""
    pages = -_MERGED_PAGES
    while True:
        before = _ask("SELECT total_changes()")
        with short_transaction():
            _ask(f"INSERT INTO {index} ({index}, rank) VALUES ('merge', {pages})")
        if _ask("SELECT total_changes()") - before < 2:
            return
        pages = _MERGED_PAGES


def _empty_log() -> bool:
    """Writers wait while it waits for readers, such as a backup, so it soon gives up."""
    _ask("PRAGMA wal_checkpoint(PASSIVE)")
    with _waiting_at_most(milliseconds=500):
        return not _ask("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def _waiting_at_most(milliseconds: int) -> Iterator[None]:
    usual = _ask("PRAGMA busy_timeout")
    _ask(f"PRAGMA busy_timeout = {milliseconds}")
    try:
        yield
    finally:
        _ask(f"PRAGMA busy_timeout = {usual}")


def _ask(statement: str) -> Any:
    with connection.cursor() as cursor:
        rows = cursor.execute(statement).fetchall()
    return rows[0][0] if rows else 0


def _notes() -> Path:
    folder = settings.DATA_DIR / "erased"
    folder.mkdir(exist_ok=True)
    return folder
