import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from django.db import connection

from annotation.consent.erasing import erase_judge
from lexicon_app.formats.documents import Record
from lexicon_app.models import Project, Utterance
from lexicon_app.projects.lifecycle import create_project, erase_project, finish_erasing_projects
from lexicon_app.storage import bulk, erasure, files, turns
from lexicon_app.storage.search import matching
from lexicon_app.texts.imports import import_records

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's files are its own"),
]


@pytest.fixture
def secret(owner, corpus):
    project = create_project(owner, name="Sacred songs")
    records = [Record("ʘǂǁ" + "a" * number, "hidden name") for number in range(200)]
    import_records(project, name="songs.tsv", records=records, file=files.store(b"the songs"))
    assert traces() == ["Sacred songs", "hidden name", "ǂǁ"]
    return project


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(erasure, "REWRITTEN_AT_ONCE", 0)
    monkeypatch.setattr(erasure, "_MERGED_PAGES", 1)


def traces():
    database = Path(connection.settings_dict["NAME"])
    content = b"".join(file.read_bytes() for file in database.parent.glob(f"{database.name}*"))
    return [text for text in ("Sacred songs", "hidden name", "ǂǁ") if text.encode() in content]


def test_an_erased_project_is_in_neither_the_database_nor_its_log(secret):
    erase_project(secret)
    assert traces() == []


def test_a_large_site_is_overwritten_in_steps_and_rewritten_at_the_next_start(secret, large):
    erase_project(secret)
    with connection.cursor() as cursor:
        free = "PRAGMA freelist_count"
        assert "ǂǁ" not in traces() and cursor.execute(free).fetchone() != (0,)
        erasure.rewrite_if_due()
        assert (traces(), cursor.execute(free).fetchone()) == ([], (0,))
    assert Utterance.objects.filter(matching("rumah", Utterance)).exists()


def test_erasing_a_judge_leaves_the_rest_of_a_large_site_alone(project, speakers, large):
    statements = []
    with connection.execute_wrapper(lambda run, sql, *rest: statements.append(sql) or run(sql, *rest)):
        erase_judge(project, speakers[0])
    assert not [sql for sql in statements if "VACUUM" in sql or "rebuild" in sql]


def test_a_reader_only_puts_off_the_overwriting(secret):
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM lexicon_app_project").fetchall()
        erase_project(secret)
        assert traces()
    erasure.finish()
    assert traces() == []


def test_an_erasure_that_is_cut_off_between_batches_is_finished_later(secret, project, monkeypatch):
    def power_cut(rows):
        if rows.model is Utterance and Utterance.objects.filter(corpus__project=secret).count() < 200:
            raise KeyboardInterrupt
        bulk.delete_alone(rows)

    monkeypatch.setattr(turns, "ROWS", 50)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(erasure, "delete_alone", power_cut)
        erase_project(secret)
    assert Utterance.objects.filter(corpus__project=secret).count() == 150 and not secret.memberships.exists()
    finish_erasing_projects()
    assert not default_storage.exists(files.content_name(b"the songs"))
    assert (list(Project.objects.all()), Utterance.objects.count(), traces()) == ([project], 150, [])
