import pytest
from django.db import connection

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL keeps its own")


def names(query):
    with connection.cursor() as cursor:
        return {name for (name,) in cursor.execute(query).fetchall()}


@pytest.mark.parametrize("table", ["lexicon_app_utterance", "lexicon_app_entry"])
def test_the_migrations_leave_the_search_triggers_and_the_statistics(db, table):
    parts = "SELECT name FROM sqlite_master WHERE type = '{}' AND tbl_name = '{}'"
    assert names(parts.format("trigger", table)) == {
        f"{table}_{when}" for when in ("added", "removed", "changed")
    }
    assert names(parts.format("index", table)) <= names("SELECT idx FROM sqlite_stat1")
