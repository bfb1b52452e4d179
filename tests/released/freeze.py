"""Writes this version's fixtures: `python -m tests.released.freeze`. After its release they never change."""

import json
import lzma
import os
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

import django
from django.conf import global_settings, settings
from django.core.management import call_command
from django.db import connection


def freeze(folder):
    from lexicon_app.archives.backups import save_backup
    from lexicon_app.archives.projects import project_stream
    from tests.released.contents import rows
    from tests.released.populate import populate

    call_command("migrate", verbosity=0)
    project, secrets = populate()
    tables = rows()
    assert all(tables.values()), f"populate() leaves {[name for name in tables if not tables[name]]} empty"
    folder.mkdir(exist_ok=True)
    save_backup(folder / "backup.fieldlex")
    (folder / "project.fieldlex").write_bytes(b"".join(project_stream(project, with_withdrawn=True)))
    facts = {"project": project.pk, "rows": tables, **secrets}
    (folder / "expected.json.xz").write_bytes(lzma.compress(json.dumps(facts).encode()))
    connection.close()
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(settings.DATA_DIR, copy, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.lock"))
        shutil.make_archive(folder / "data", "xztar", copy)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # an empty data folder of its own
    os.environ.pop("SECRET_KEY", None)
    django.setup()
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    freeze(Path(__file__).parent / version("fieldlex"))
