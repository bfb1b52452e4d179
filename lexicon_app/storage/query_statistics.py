"""Fixed statistics for SQLite's query planner, which a migration writes after it adds or rebuilds an index.

Without any, SQLite takes `project_id = ?` to leave ten rows, and reads a whole project in place of a few ids.
Measured ones would go out of date as a project grows, and so would change the plans without warning.
Without these, a page of sentences takes 2 to 4 times as long at 30,000 utterances.
"""

from collections.abc import Iterable
from typing import Any

_ROWS = 100_000
FEW_ROWS = 1000
# How many values the columns that divide a table into large groups have. Any other picks out a few rows.
_GROUPS = {
    **dict.fromkeys(["project_id", "known"], 2),
    **dict.fromkeys(["corpus_id", "run_id", "word_list_id", "status"], 4),
    **dict.fromkeys(["speaker", "speaker_id"], 10),
    "session_id": 100,
}


def describe_large_tables(connection: Any, tables: Iterable[str], rows: int = _ROWS) -> None:
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE sqlite_master")  # makes the table of statistics
        for table in tables:
            cursor.execute("DELETE FROM sqlite_stat1 WHERE tbl = %s", [table])
            for (index,) in cursor.execute("SELECT name FROM pragma_index_list(%s)", [table]).fetchall():
                columns = cursor.execute("SELECT name FROM pragma_index_info(%s)", [index]).fetchall()
                left = _rows_left(rows, (name for (name,) in columns))
                cursor.execute("INSERT INTO sqlite_stat1 VALUES (%s, %s, %s)", [table, index, left])
        cursor.execute("ANALYZE sqlite_master")  # and reads it again


def _rows_left(rows: int, columns: Iterable[str]) -> str:
    """In all, and after matching each further column."""
    left = [rows]
    for column in columns:
        left.append(max(left[-1] // _GROUPS.get(column, _ROWS // 2), 1))
    return " ".join(map(str, left))
