"""Throwaway copies of the seeded databases, which are built once for each schema and kept."""

import hashlib
import shutil
from functools import cache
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
_SETTLE = "VACUUM ANALYZE"  # as autovacuum does within a minute


def rows(size: int) -> list[projects.Row]:
    both = zip(corpora.rows("spanish", size), corpora.rows("spanish.words", size), strict=True)
    return [[*row, words] for row, (_, words) in both]


class Database:
    """Of `size` utterances, or with only the owner's account for 0. `postgres` is None for SQLite."""

    def __init__(self, size: int, postgres: Postgres | None, seed: ModuleType = projects) -> None:
        self.size, self.postgres, self.seed = size, postgres, seed
        self.file = settings.DATA_DIR / f"{size}-{id(self)}.sqlite3"
        kept = CACHE / _version(seed) / f"{'postgresql' if postgres else 'sqlite'}-{size}"
        seeded = (kept / "database").exists()
        self.url = f"sqlite:///{self.file}"
        if postgres:
            self.url = postgres.new_database(_template(postgres, kept) if seeded else "template1")
        details: Any = dj_database_url.parse(self.url) if postgres else _SQLITE | {"NAME": self.file}
        self.connection = ConnectionHandler({"default": details})["default"]
        self.use()
        if seeded:
            self._restore(kept)
        else:
            self._build(kept)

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
            connection.cursor().execute(_SETTLE)
        else:
            connection.close()
            shutil.copy(self.file, kept / "database")

    def _restore(self, kept: Path) -> None:
        shutil.copytree(kept / "files", settings.MEDIA_ROOT, dirs_exist_ok=True)
        if not self.postgres:
            shutil.copy(kept / "database", self.file)


@cache
def _template(postgres: Postgres, kept: Path) -> str:
    """Restored once, since that takes far longer than a copy."""
    url = postgres.new_database()
    shutil.copy(kept / "database", postgres.folder / "dump")
    postgres._run("pg_restore", "-d", url, "dump")
    postgres._run("psql", "-c", _SETTLE, url)
    return url.rpartition("/")[2]


def _version(seed: ModuleType) -> str:
    migrations = sorted(settings.PACKAGE.parent.glob("*/migrations/0*.py"))
    sources = [*migrations, *(Path(str(module.__file__)) for module in (projects, seed))]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:12]
