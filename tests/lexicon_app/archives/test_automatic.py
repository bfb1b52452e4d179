import json
from contextlib import closing
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.urls import reverse

from lexicon_app.archives import automatic, kept_backups
from lexicon_app.models import Project, Recording
from lexicon_app.storage import files
from tests.released.contents import rows_of
from tests.released.releases import LATEST
from tests.servers import Site, wait_for


def use_for(monkeypatch, minutes):
    """Starts the laptop's backups, and works on a project until it is switched off."""
    left = iter(range(minutes))

    def sleep(_):
        Project.objects.update(language=f"{next(left)} of {minutes}")

    monkeypatch.setattr(automatic, "time", SimpleNamespace(sleep=sleep))
    with pytest.raises(StopIteration):
        automatic.back_up_while_in_use()


def test_hours_of_use_add_up_across_starts(populated, monkeypatch):
    for minutes in (45, 20, 0, 0):
        use_for(monkeypatch, minutes)
    # The last start found nothing changed.
    expected = [("start", 1), ("hourly", 1), ("start", 0), ("start", 0)]
    assert [(backup.reason, backup.hour) for backup in kept_backups.kept()] == expected


def test_restarts_do_not_push_out_older_backups():
    backups = []
    for number, (reason, hour) in enumerate(
        [("restore", 0), ("upgrade", 0), *(("hourly", hour) for hour in range(1, 31)), *[("start", 30)] * 50]
    ):
        backups.insert(0, kept_backups.Kept(number, None, reason, hour, None))
        backups = sorted(kept_backups.worth_keeping(backups), reverse=True)
    assert [backup.hour for backup in backups if backup.reason == "hourly"] == [30, 29, 28, 27, 24, 16, 8]
    assert [backup.reason for backup in backups if backup.reason != "hourly"] == [
        *["start"] * 3,
        "upgrade",
        "restore",
    ]


def test_recordings_are_shared_and_go_with_the_last_backup_that_needs_them(populated, monkeypatch):
    monkeypatch.setattr(kept_backups, "CROWDED", 0)
    Recording.objects.update(file=(name := files.store(b"a long recording" * 10**5)))
    automatic.try_backup("upgrade")
    shared = kept_backups.folder() / "files" / name
    assert shared.samefile(default_storage.path(name)) and kept_backups.kept()[0].path.stat().st_size < 10**5
    Recording.objects.all().delete()
    files.release([name])
    for count in range(kept_backups.NEWEST):
        assert shared.exists()
        Project.objects.update(revision=count)
        automatic.try_backup("upgrade")
    assert not shared.exists()


def test_a_disk_too_full_for_a_backup_is_reported_until_one_succeeds(populated, monkeypatch, signed_in):
    keeper, before = signed_in(User.objects.get(username="owner")), kept_backups.kept()
    with monkeypatch.context() as full:
        full.setattr(automatic, "SPARE_SPACE", 10**18)
        use_for(monkeypatch, 0)
    assert kept_backups.kept() == before
    for page in (reverse("backups"), reverse("projects"), reverse("lexicon", args=[LATEST.project])):
        assert "The disk is too full" in keeper.get(page).text
    use_for(monkeypatch, 0)
    assert "The disk is too full" not in keeper.get(reverse("backups")).text


def test_a_file_that_windows_will_not_delete_yet_goes_later(db, monkeypatch):
    def refuse(name):
        raise PermissionError(name)

    name = files.store(b"being played")
    with monkeypatch.context() as windows:
        windows.setattr(default_storage, "delete", refuse)
        files.release([name])
    assert default_storage.exists(name)
    files.tidy()
    assert not default_storage.exists(name)


def test_serve_backs_up_the_old_schema_before_migrating_and_again_once_started(tmp_path, db):
    with closing(Site(tmp_path / "site")) as site:
        LATEST.unpack(site.data)
        assert site.command("migrate", "sessions", "zero").returncode == 0
        site.start()
        wait_for(lambda: list(site.data.glob("backups/0002_*_start_*")))
        site.close()
        (before,) = site.data.glob("backups/0001_*_upgrade_*")
        with ZipFile(before) as archive:
            assert "sessions.session" not in json.loads(archive.read("manifest.json"))["tables"]
        site.command("restore", before).check_returncode()
        assert rows_of(site)["annotation.judgment"] == LATEST.rows["annotation.judgment"]
