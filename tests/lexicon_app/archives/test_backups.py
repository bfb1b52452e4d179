import os
import shutil
import sqlite3
import threading
import tracemalloc
from contextlib import closing
from pathlib import Path

import psycopg2
import pytest
import requests
from django.contrib.auth.models import User
from django.db import connection
from django.urls import reverse

from annotation.models import Card, Speaker
from lexicon_app.archives import kept_backups
from lexicon_app.archives.backups import backup_stream, save_backup
from lexicon_app.archives.restoring import restore
from lexicon_app.errors import UserError
from lexicon_app.models import Project, Recording
from lexicon_app.projects.lifecycle import erase_project
from lexicon_app.storage import files
from tests.released.contents import database_of, lasting, rows, rows_of
from tests.released.releases import LATEST
from tests.servers import Site


def elsewhere(work):
    """In another thread, and so on another connection."""
    thread = threading.Thread(target=lambda: (work(), connection.close()))
    thread.start()
    thread.join()


def test_a_backup_is_of_one_moment_even_if_everything_is_erased_meanwhile(populated, data, settings):
    before, stored = lasting(rows()), files.names_in_use()
    chunks = backup_stream()
    first = next(chunks)
    elsewhere(lambda: [erase_project(project) for project in Project.objects.all()])
    (data / "saved").write_bytes(first + b"".join(chunks))
    assert not Project.objects.exists() and not list(settings.MEDIA_ROOT.iterdir())
    assert restore(data / "saved").lost == 0
    assert lasting(rows()) == before
    assert {files.content_name(files.load(name)) for name in stored} == stored


def test_a_recording_is_never_held_in_memory(populated, data):
    Recording.objects.update(file=files.store(os.urandom(40 * 2**20)))
    tracemalloc.start()
    save_backup(data / "saved")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (data / "saved").stat().st_size > 40 * 2**20 > 4 * peak


def test_a_failed_backup_leaves_the_earlier_one_and_nothing_else(populated, tmp_path, monkeypatch):
    (stick := tmp_path / "stick").mkdir()
    save_backup(stick / "trip")
    earlier = (stick / "trip").read_bytes()
    monkeypatch.setattr("lexicon_app.archives.writing.chunks_of", lambda file: file.close() or 1 / 0)
    with pytest.raises(ZeroDivisionError):
        save_backup(stick / "trip")
    assert [(path.name, path.read_bytes()) for path in stick.iterdir()] == [("trip", earlier)]


def test_a_backup_does_not_overwrite_the_sites_own_files(populated, data):
    with pytest.raises(UserError, match="part of the site's data"):
        save_backup(data / "secret-key")


def test_a_damaged_recording_does_not_stop_a_backup(populated, data):
    Path(Recording.objects.get().file.path).write_bytes(b"rot")
    assert save_backup(data / "saved") == 1
    assert restore(data / "saved").lost == 1


def test_what_a_restore_replaces_can_be_restored(populated):
    Recording.objects.update(file=(name := files.store(b"recorded after the backup")))
    later = lasting(rows())
    replaced = restore(LATEST.backup).replaced
    assert name not in files.names_in_use()
    restore(Path(replaced))
    assert lasting(rows()) == later and files.load(name) == b"recorded after the backup"


def test_an_automatic_backup_moved_without_its_files_still_gives_the_judgments(populated, data, settings):
    (stick := data / "stick").mkdir()
    moved = Path(shutil.copy(kept_backups.keep("start"), stick))
    shutil.rmtree(settings.MEDIA_ROOT)
    with pytest.raises(UserError, match="--skip-lost-files"):
        restore(moved)
    assert restore(moved, skip_lost_files=True).lost == len(files.names_in_use()) > 0


def test_bad_archives_are_refused_before_live_data_is_touched(populated, data, draft):
    def altered(members=None, **manifest):
        archive = draft(LATEST.backup)
        archive.members |= members or {}
        archive.manifest |= manifest
        return archive.file().read()

    whole, manifest = LATEST.backup.read_bytes(), draft(LATEST.backup).manifest
    fewer = {label: names for label, names in manifest["tables"].items() if label != "annotation.judgment"}
    cases = [
        (b"", "cut short"),
        (whole[:-30], "cut short"),
        (whole[:9000] + bytes(40) + whole[9040:], "damaged"),
        (LATEST.archive.read_bytes(), "one project's archive"),
        (altered(version=2), "newer Fieldlex"),
        (altered(migrations=[*manifest["migrations"], ["annotation", "9999_later"]]), "newer Fieldlex"),
        (altered({"files/../../escaped": b"x"}), "has no place"),
        (altered({str(data / "escaped"): b"x"}), "has no place"),
        (altered(files=["../escaped"]), "list of contents"),
        (altered({"tables/auth.user.jsonl": bytes(10**8 // 2)}), "would unpack to 50 MB"),
        (altered({"tables/auth.user.jsonl": b"[" * 10**5}), "damaged"),
        (altered({f"files/{manifest['files'][0]}": b"other"}), "stored file has changed"),
        (altered(tables=fewer), "annotation.judgment is missing"),
    ]
    Project.objects.update(name="Live")
    before, shelved = rows(), kept_backups.kept()
    for content, reason in cases:
        (data / "bad").write_bytes(content)
        with pytest.raises(UserError, match=reason):
            restore(data / "bad")
    assert (rows(), kept_backups.kept()) == (before, shelved)
    assert not [*data.parent.rglob("escaped"), *(data / "work").iterdir()]


def test_the_page_and_its_download_are_for_the_first_account(populated, signed_in, data):
    keeper, linguist = (signed_in(User.objects.get(username=name)) for name in ("owner", "linguist"))
    for route in ("backups", "download_backup"):
        assert linguist.get(reverse(route)).status_code == 403
    for route in ("projects", "account"):
        assert [reverse("backups") in client.get(reverse(route)).text for client in (keeper, linguist)] == [
            True,
            False,
        ]
    kept = kept_backups.keep("start")
    assert f"{kept}</textarea>" in keeper.get(reverse("backups")).text
    before = lasting(rows())
    (data / "saved").write_bytes(keeper.get(reverse("download_backup")).getvalue())
    Project.objects.update(name="Changed")
    restore(data / "saved")
    assert lasting(rows()) == before


@pytest.mark.parametrize("place", [0, 40_960], ids=["header", "pages"])
def test_a_corrupt_database_is_set_aside_and_replaced(tmp_path, db, place):
    with closing(Site(tmp_path / "site")) as site:
        LATEST.unpack(site.data)
        with (site.data / "fieldlex.sqlite3").open("r+b") as file:
            file.seek(place)
            file.write(b"\xff" * 20_000)
        corrupt = (site.data / "fieldlex.sqlite3").read_bytes()
        assert "is kept in" in site.command("restore", LATEST.backup).stdout
        assert rows_of(site)["annotation.judgment"] == LATEST.rows["annotation.judgment"]
        assert [path.read_bytes() for path in site.data.glob("backups/unreadable*/*.sqlite3")] == [corrupt]


@pytest.mark.long
def test_postgresql_is_backed_up_and_replaced_even_with_a_table_gone(tmp_path, postgres, db):
    url = postgres.new_database()
    with closing(Site(tmp_path / "a", DATABASE_URL=url)) as server, closing(Site(tmp_path / "b")) as laptop:
        assert "no Fieldlex data" in server.command("backup", tmp_path / "saved").stderr
        assert server.command("restore", LATEST.backup).stderr == ""
        with closing(psycopg2.connect(url)) as other:
            assert "Stop the site" in server.command("restore", LATEST.backup).stderr
            assert server.command("backup", tmp_path / "saved").stderr == ""
            other.cursor().execute("DROP TABLE annotation_card; COMMIT")
        assert "schema unreadable_" in server.command("restore", tmp_path / "saved").stdout
        assert laptop.command("restore", tmp_path / "saved").stderr == ""
        assert rows_of(server) == rows_of(laptop)
        assert rows_of(server)["annotation.judgment"] == LATEST.rows["annotation.judgment"]


def test_a_phone_sends_its_queued_verdict_to_a_site_restored_on_another_computer(tmp_path, db):
    with closing(Site(tmp_path / "new", SECRET_KEY="another computer's key")) as site:
        assert str(site.data / "consent") in site.command("restore", LATEST.backup).stdout
        with database_of(site) as database:
            speaker = Speaker.objects.using(database).get(name="speaker-1")
            card = Card.objects.using(database).select_related("entry").latest("id")
        site.start()
        answer = requests.post(
            f"{site.url}/judge/{speaker.uuid}/verdicts/",
            json={
                "entry": str(card.entry.uuid),
                "session": card.session_id,
                "verdict": "correct",
                "key": "k",
            },
            cookies={"fieldlex_session": LATEST.phone, "csrftoken": "t" * 32},
            headers={"X-CSRFToken": "t" * 32},
        )
        assert answer.json() == {"key": "k", "late": False}
        assert "already running" in site.command("restore", LATEST.backup).stderr


def test_a_restore_waits_for_another_program_to_close_the_database(populated):
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        Project.objects.update(name="Live")
        other.execute("SELECT * FROM auth_user").fetchall()
        with pytest.raises(UserError, match="another program"):
            restore(LATEST.backup)
    assert set(Project.objects.values_list("name", flat=True)) == {"Live"}
