"""Time the site at several sizes, on SQLite and PostgreSQL. docs/figures.md explains the figures."""

import argparse
import io
import os
import re
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

from lexicon_app.commands.cli import start_django

PARTS = ("pages", "wholes", "imports", "backups", "commands", "clients", "workers", "waits")
DATABASES = ("sqlite", "postgresql")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.site", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--databases", nargs="+", choices=DATABASES, default=DATABASES)
    parser.add_argument("--sizes", nargs="+", type=int, default=[1000, 10_000, 100_000], metavar="N")
    parser.add_argument("--clients-size", type=int, default=4000, metavar="N")
    parser.add_argument("--only", type=re.compile, default="", metavar="PATTERN", help="of the rows to time")
    args = parser.parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)
    for name in ("DATABASE_URL", "REDIS_URL", "FIELDLEX_URL"):
        os.environ.pop(name, None)
    os.environ.update(DJANGO_SETTINGS_MODULE="lexicon_app.settings", OPENBLAS_NUM_THREADS="1")
    with tempfile.TemporaryDirectory(prefix="fieldlex-benchmark-", ignore_cleanup_errors=True) as folder:
        start_django(Path(folder))
        for database in args.databases:
            _measure(database, args)


def _measure(database: str, args: argparse.Namespace) -> None:
    from benchmarks.site import backups, contention, fieldwork, imports, pages, served, waits
    from benchmarks.site.databases import Database
    from benchmarks.site.timing import load
    from tests.servers import Postgres

    with ExitStack() as stack:
        postgres = stack.enter_context(closing(Postgres())) if database == "postgresql" else None
        sizes, wanted = args.sizes, args.only.search
        seeded = [
            Database(size, postgres, fieldwork) for size in sizes if {"pages", "wholes"} & {*args.parts}
        ]
        parts = {
            "pages": lambda: pages.pages(seeded, wanted),
            "wholes": lambda: pages.wholes(seeded, wanted),
            "imports": lambda: imports.imports(sizes, postgres, wanted),
            "backups": lambda: backups.backups(Database(size, postgres, fieldwork) for size in sizes),
            "commands": lambda: served.commands(Database(sizes[-1], postgres)),
            "clients": lambda: contention.clients(Database(args.clients_size, postgres)),
            "workers": lambda: contention.workers(Database(sizes[0], postgres)),
            "waits": lambda: waits.waits(lambda: Database(sizes[-1], postgres), wanted),
        }
        for part in args.parts:
            if postgres or part != "workers":
                print(f"\n== {part}, on {database}, with {load()}")
                parts[part]()


if __name__ == "__main__":
    main()
