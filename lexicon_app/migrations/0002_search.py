"""What models cannot declare: trigram indexes for search, and statistics for SQLite's planner.

SQLite drops a table's triggers when a migration rebuilds the table, so such a migration must add them again.
"""

from typing import Any

from django.db import migrations

from lexicon_app.storage.query_statistics import describe_large_tables

SEARCHED = ("lexicon_app_utterance", "lexicon_app_entry")
LARGE = ("utterance", "entry", "spelling", "knownword", "parse", "proposal", "foundword")

_ADD = "INSERT INTO {table}_search (rowid, search_key) VALUES (new.id, new.search_key);"
_REMOVE = "INSERT INTO {table}_search ({table}_search, rowid, search_key) VALUES ('delete', old.id, old.search_key);"
STATEMENTS = {
    "sqlite": [
        "CREATE VIRTUAL TABLE {table}_search USING fts5(search_key, content={table}, content_rowid=id,"
        " tokenize='trigram case_sensitive 1', detail=none, columnsize=0)",
        "CREATE VIRTUAL TABLE {table}_search_trigrams USING fts5vocab({table}_search, instance)",
        f"CREATE TRIGGER {{table}}_added AFTER INSERT ON {{table}} BEGIN {_ADD} END",
        f"CREATE TRIGGER {{table}}_removed AFTER DELETE ON {{table}} BEGIN {_REMOVE} END",
        "CREATE TRIGGER {table}_changed AFTER UPDATE OF search_key ON {table}"
        f" WHEN new.search_key != old.search_key BEGIN {_REMOVE} {_ADD} END",
        "INSERT INTO {table}_search ({table}_search) VALUES ('rebuild')",
    ],
    "postgresql": [
        "CREATE EXTENSION IF NOT EXISTS pg_trgm",
        "CREATE INDEX {table}_search ON {table} USING gin (search_key gin_trgm_ops)",
    ],
}


def add(apps: Any, editor: Any) -> None:
    for table in SEARCHED:
        for statement in STATEMENTS[editor.connection.vendor]:
            editor.execute(statement.format(table=table))
    describe_large_tables(editor.connection, (f"lexicon_app_{name}" for name in LARGE))


class Migration(migrations.Migration):
    dependencies = [("lexicon_app", "0001_initial")]
    operations = [migrations.RunPython(add)]
