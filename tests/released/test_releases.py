"""What was stored by each release opens whole.

When a migration moves or rewrites data, say so in `today`. The fixtures themselves never change.
"""

from contextlib import closing

import pytest

from lexicon_app.archives.reading import intact
from tests.released.contents import lasting, project_rows, rows, rows_of
from tests.released.releases import RELEASES
from tests.servers import Site

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.folder.name)
GROWING = ("auth.permission", "contenttypes.contenttype")  # Django adds rows for new models


def today(release):
    """The release's rows, as today's migrations should leave them."""
    tables = dict(release.rows)
    if release.folder.name == "0.1.0":
        # These went to lexemes, senses and their history, where test_lexemes_from_entries.py finds them.
        moved = ("by_hand", "merged_into_id", "settled", "homonym", "part_of_speech")
        tables["lexicon_app.entry"] = [
            {name: value for name, value in row.items() if name not in moved}
            for row in tables["lexicon_app.entry"]
        ]
        del tables["annotation.change"], tables["annotation.hiddensource"]
    return tables


def assert_all_found(expected, found, files):
    for label, table in expected.items():
        assert table, f"{label} is empty"
        now = found[label][: len(table) if label in GROWING else None]
        assert [{name: row[name] for name in table[0]} for row in now] == table, label
        assert all(intact(files / row["file"]) for row in table if row.get("file")), label


@each_release
def test_a_data_folder_opens_whole(release, tmp_path, db):
    with closing(Site(tmp_path)) as site:
        release.unpack(site.data)
        assert site.command("password", "owner").returncode == 0  # which migrates
        assert_all_found(today(release), rows_of(site), site.data / "files")


@each_release
def test_a_backup_opens_whole(release, tmp_path, db):
    with closing(Site(tmp_path)) as site:
        assert site.command("restore", release.backup).stderr == ""
        assert_all_found(lasting(today(release)), rows_of(site), site.data / "files")


@each_release
def test_a_projects_archive_opens_whole(release, owner, settings):
    project = release.import_for(owner)
    expected = project_rows(today(release), release.project)
    assert_all_found(expected, project_rows(rows(), project.pk), settings.MEDIA_ROOT)
