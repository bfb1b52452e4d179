"""A real `fieldlex serve` on loopback, and the commands, on a seeded database."""

import resource
import tempfile
import wave
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psutil
import requests
from django.contrib.auth.models import User
from django.db import connection

from benchmarks.site import projects
from benchmarks.site.databases import Database, rows
from lexicon_app.models import Project
from lexicon_app.projects.accounts import create_token
from tests.sample import SAMPLE
from tests.servers import Redis, Site

_RATE, _HOUR = 44_100, 3600


@contextmanager
def served(database: Database, **environment: str) -> Iterator[Site]:
    """Not started yet, but with the default model compiled. On PostgreSQL it has Redis and no worker."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="fieldlex-served-"))
        if database.postgres:
            environment["REDIS_URL"] = stack.enter_context(closing(Redis())).url
        site = stack.enter_context(closing(Site(folder, DATABASE_URL=database.url, **environment)))
        site.command("induce", str(SAMPLE), "--out", "sample").check_returncode()
        yield site


def api(site: Site) -> tuple[str, dict[str, str]]:
    """The project's address, and the headers that let its owner in."""
    token = create_token(User.objects.get(username="owner"), "benchmark")[1]
    return f"{site.url}/api/v1/projects/{Project.objects.get().pk}/", {"Authorization": f"Token {token}"}


def commands(database: Database) -> None:
    with served(database) as site:
        (site.folder / "text.tsv").write_bytes(projects.text_file(rows(database.size)))
        connection.close()
        print(f"CPU seconds, start-up included, with {database.size:,} utterances")
        for command in (
            "--help",
            "read text.tsv",
            f"induce {SAMPLE.name} --out sample",
            "add text.tsv --project Benchmark",
            "export csv lexicon.csv --project Benchmark",
            "backup all.fieldlex",
            "restore all.fieldlex --skip-lost-files",
        ):
            before = _children_seconds()
            site.command(
                *(str(SAMPLE) if word == SAMPLE.name else word for word in command.split())
            ).check_returncode()
            print(f"{_children_seconds() - before:7.2f}  fieldlex {command}")
        server = psutil.Process(site.start().web.pid)
        print(f"{sum(server.cpu_times()[:2]):7.2f}  fieldlex serve, to its first answer")
        _upload_an_hour(site, server)


def _upload_an_hour(site: Site, server: psutil.Process) -> None:
    (address, headers), form = api(site), _form_with_an_hour(site.folder)
    headers["Content-Type"] = "multipart/form-data; boundary=edge"
    before = peak = server.memory_info().rss
    with form.open("rb") as body, ThreadPoolExecutor() as pool:
        sending = pool.submit(requests.post, f"{address}recordings/", body, headers=headers, timeout=120)
        while wait([sending], 0.01).not_done:
            peak = max(peak, server.memory_info().rss)
    assert sending.result().json()["duration_ms"] == 1000 * _HOUR
    size, added = form.stat().st_size / 1e6, (peak - before) / 1e6
    print(f"An hour of WAV ({size:.0f} MB) adds {added:.0f} MB to the server's memory.")


def _form_with_an_hour(folder: Path) -> Path:
    with (folder / "form").open("wb") as form:
        form.write(b'--edge\r\nContent-Disposition: form-data; name="file"; filename="hour.wav"\r\n\r\n')
        with wave.open(form, "wb") as sound:
            sound.setparams((1, 2, _RATE, _RATE * _HOUR, "NONE", ""))
            for _ in range(_HOUR):
                sound.writeframesraw(bytes(2 * _RATE))
        form.write(b"\r\n--edge--\r\n")
    return folder / "form"


def _children_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
