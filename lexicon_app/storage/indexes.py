"""What SQLite loses when a migration rebuilds a table: the search index's triggers, and the statistics."""

from typing import Any

from lexicon_app.storage.query_statistics import FEW_ROWS, describe_large_tables

_LARGE = (
    "utterance",
    "entry",
    "spelling",
    "knownword",
    "parse",
    "proposal",
    "foundword",
    "card",
    "judgment",
    "lexeme",
    "sense",
    "proposedsense",
    "proposedform",
    "attestation",
    "alteration",
    "wordanalysis",
)
# These pick out a few rows of a large table, so a query should start from them.
_SPARSE = ("slip", "spokenword")
_ADD = "INSERT INTO {0}_search (rowid, search_key) VALUES (new.id, new.search_key);"
_REMOVE = "INSERT INTO {0}_search ({0}_search, rowid, search_key) VALUES ('delete', old.id, old.search_key);"
_TRIGGERS = (
    f"{{0}}_added AFTER INSERT ON {{0}} BEGIN {_ADD} END",
    f"{{0}}_removed AFTER DELETE ON {{0}} BEGIN {_REMOVE} END",
    "{0}_changed AFTER UPDATE OF search_key ON {0}"
    f" WHEN new.search_key != old.search_key BEGIN {_REMOVE} {_ADD} END",
)


def restore_indexes(apps: Any, editor: Any) -> None:
    """For `RunPython`, as the last step of a migration that alters a large table."""
    if editor.connection.vendor != "sqlite":
        return
    tables = editor.connection.introspection.table_names()
    for table in tables:
        if f"{table}_search" in tables:
            for trigger in _TRIGGERS:
                editor.execute(f"CREATE TRIGGER IF NOT EXISTS {trigger.format(table)}")
    describe_large_tables(editor.connection, [table for table in tables if table.split("_")[-1] in _LARGE])
    sparse = [table for table in tables if table.split("_")[-1] in _SPARSE]
    describe_large_tables(editor.connection, sparse, FEW_ROWS)
