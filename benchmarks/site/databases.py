"""Throwaway copies of the seeded databases, which are built once for each schema and kept."""

import hashlib
import shutil
from pathlib import Path
from types import ModuleType
from typing import Any

import dj_database_url
import platformdirs
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection, connections
from django.db.utils import ConnectionHandler

from benchmarks import corpora
from benchmarks.site import projects
from tests.servers import Postgres

CACHE = platformdirs.user_cache_path("fieldlex-benchmarks")
_SQLITE = dict(settings.DATABASES["default"])


def rows(size: int) -> list[projects.Row]:
    both = zip(corpora.rows("spanish", size), corpora.rows("spanish.words", size), strict=True)
    return [[*row, words] for row, (_, words) in both]


class Database:
    """Of `size` utterances, or with only the owner's account for 0. `postgres` is None for SQLite."""

    def __init__(self, size: int, postgres: Postgres | None, seed: ModuleType = projects) -> None:
        self.size, self.postgres, self.seed = size, postgres, seed
        self.file = settings.DATA_DIR / f"{size}-{id(self)}.sqlite3"
        self.url = postgres.new_database() if postgres else f"sqlite:///{self.file}"
        details: Any = dj_database_url.parse(self.url) if postgres else _SQLITE | {"NAME": self.file}
        self.connection = ConnectionHandler({"default": details})["default"]
        self.use()
        kept = CACHE / _version(seed) / f"{self.connection.vendor}-{size}"
        if (kept / "database").exists():
            self._restore(kept)
        else:
            self._build(kept)
        if postgres:
            connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum does within a minute

    def use(self) -> None:
        connections["default"] = self.connection

    def discard(self) -> None:
        self.connection.close()
        self.file.unlink(missing_ok=True)

    def _build(self, kept: Path) -> None:
        call_command("migrate", verbosity=0, skip_checks=True)
        owner = User.objects.create(username="owner")
        settings.MEDIA_ROOT.mkdir(exist_ok=True)
        if self.size:
            self.seed.build(owner, rows(self.size))
        shutil.copytree(settings.MEDIA_ROOT, kept / "files", dirs_exist_ok=True)
        if self.postgres:
            self.postgres._run("pg_dump", "-Fc", "-Z1", "-f", "new", self.url)
            shutil.move(self.postgres.folder / "new", kept / "database")
        else:
            connection.close()
            shutil.copy(self.file, kept / "database")

    def _restore(self, kept: Path) -> None:
        shutil.copytree(kept / "files", settings.MEDIA_ROOT, dirs_exist_ok=True)
        shutil.copy(kept / "database", self.postgres.folder / "dump" if self.postgres else self.file)
        if self.postgres:
            self.postgres._run("pg_restore", "-d", self.url, "dump")


def _version(seed: ModuleType) -> str:
    migrations = sorted(settings.PACKAGE.parent.glob("*/migrations/0*.py"))
    sources = [*migrations, *(Path(str(module.__file__)) for module in (projects, seed))]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:12]
