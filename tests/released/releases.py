"""The frozen data of each release."""

import json
import lzma
import tarfile
from pathlib import Path

from lexicon_app.archives.projects import import_project


class Release:
    def __init__(self, folder):
        self.folder = folder
        self.backup, self.archive = folder / "backup.fieldlex", folder / "project.fieldlex"
        facts = json.loads(lzma.decompress((folder / "expected.json.xz").read_bytes()))
        self.rows, self.project, self.token, self.phone = map(
            facts.get, ["rows", "project", "token", "phone"]
        )

    def unpack(self, data_dir):
        with tarfile.open(self.folder / "data.tar.xz") as data:
            data.extractall(data_dir, filter="data")

    def import_for(self, owner):
        with self.archive.open("rb") as file:
            return import_project(owner, file=file).project


_folders = [path.parent for path in Path(__file__).parent.glob("*/expected.json.xz")]
RELEASES = [Release(path) for path in sorted(_folders, key=lambda path: [*map(int, path.name.split("."))])]
LATEST = RELEASES[-1]
