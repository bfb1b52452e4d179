import io
import json
import sqlite3
from contextlib import closing
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.db import connection

from lexicon_app.archives import schema
from tests.released.releases import LATEST


class Draft:
    """An archive to alter."""

    def __init__(self, path):
        with ZipFile(path) as archive:
            self.members = {name: archive.read(name) for name in archive.namelist()}
        self.manifest = json.loads(self.members.pop("manifest.json"))

    def rows(self, label):
        lines = self.members[f"tables/{label}.jsonl"].splitlines()
        return [dict(zip(self.manifest["tables"][label], json.loads(line), strict=True)) for line in lines]

    def put(self, label, rows):
        self.manifest["tables"][label] = list(rows[0])
        lines = (json.dumps([*row.values()]) + "\n" for row in rows)
        self.members[f"tables/{label}.jsonl"] = "".join(lines).encode()

    def change(self, label, **values):
        self.put(label, [row | values for row in self.rows(label)])

    def file(self):
        buffer = io.BytesIO()
        with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
            for name, content in (self.members | {"manifest.json": json.dumps(self.manifest)}).items():
                archive.writestr(name, content)
        buffer.seek(0)
        return buffer


@pytest.fixture(autouse=True)
def data(settings, tmp_path, own_files):
    settings.DATA_DIR = tmp_path
    return tmp_path


@pytest.fixture
def draft():
    return Draft


@pytest.fixture
def populated(transactional_db, data):
    """This process's database and data folder, with a row in every table."""
    LATEST.unpack(data)
    connection.ensure_connection()
    with closing(sqlite3.connect(data / "fieldlex.sqlite3")) as frozen:
        frozen.backup(connection.connection)
    schema.migrate_to(schema.known())
