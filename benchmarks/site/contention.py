"""Many clients at once, and several workers. These are wall-clock times, so they need a quiet machine."""

import http.client
import json
import random
import statistics
import subprocess
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import requests

from annotation.models import Judgment
from annotation.speakers.roster import add_speaker
from benchmarks.site.databases import Database
from benchmarks.site.served import api, served
from benchmarks.site.timing import load, wall_ms
from lexicon_app.models import Entry, Project, Run, Worker
from tests.servers import Site, wait_for

CLIENTS, QUIET_SECONDS, LONGEST_SECONDS = 50, 8, 40
BATCH = 6
_JSON = {"Content-Type": "application/json"}


def clients(database: Database) -> None:
    """Each client posts its next verdict as soon as the last is answered."""
    for number in range(CLIENTS):
        add_speaker(Project.objects.get(), name=f"client-{number}")
    with served(database) as site:
        site.start()
        if database.postgres:
            site.spawn("worker")
        address, headers = api(site.wait_for_worker())
        _crowd(address, headers, 1, lambda: False)
        quiet = _summary("no run", *_crowd(address, headers, QUIET_SECONDS, lambda: False))
        run = Run.objects.filter(pk=_start(address, headers, 1)[0])
        ended = run.exclude(status__in=Run.ACTIVE).exists
        busy = _summary("a run", *_crowd(address, headers, LONGEST_SECONDS, ended))
        print(
            f"The run is {run.get().status}. The 95th percentile is {busy / quiet:.2f} times that with none."
        )


def _crowd(
    address: str, headers: dict[str, str], seconds: float, ended: Callable[[], bool]
) -> tuple[list[float], int]:
    """The times of the verdicts, and how many were refused or are not in the database."""
    url, stop, before = urlsplit(address), threading.Event(), Judgment.objects.count()
    entries = [str(uuid) for uuid in Entry.objects.order_by("id").values_list("uuid", flat=True)]

    def post(number: int) -> list[float]:
        chance, times = random.Random(number), []
        with closing(http.client.HTTPConnection(url.netloc, timeout=90)) as line:
            while not stop.is_set():
                verdict = {
                    "entry": chance.choice(entries),
                    "verdict": "correct",
                    "speaker": f"client-{number}",
                }
                started = time.perf_counter()
                line.request("POST", f"{url.path}judgments/", json.dumps(verdict), headers | _JSON)
                response = line.getresponse()
                response.read()
                times.append(1000 * (time.perf_counter() - started))
                if response.status != 201:
                    refused.append(response.status)
        return times

    refused: list[int] = []
    with ThreadPoolExecutor(CLIENTS) as pool:
        posting, deadline = pool.map(post, range(CLIENTS)), time.monotonic() + seconds
        try:
            wait_for(lambda: time.monotonic() > deadline or ended())
        finally:
            stop.set()
        times = [ms for each in posting for ms in each]
    return times, len(refused) + abs(len(times) - len(refused) - (Judgment.objects.count() - before))


def _summary(label: str, times: list[float], errors: int) -> float:
    high = statistics.quantiles(times, n=20)[-1]
    print(
        f"With {label}: {len(times):,} verdicts, {errors} errors; median {statistics.median(times):.0f} ms,",
        f"95th percentile {high:.0f} ms, longest {max(times):.0f} ms; {load()}",
    )
    return high


def workers(database: Database) -> None:
    with served(database, FIELDLEX_THREADS="1") as site:
        address, headers = api(site.start())
        times = []
        for count in (1, 2):
            worker = _add_worker(site, count)
            _finish(_start(address, headers, count))  # so that each has loaded the model
            times.append(wall_ms(lambda: _finish(_start(address, headers, BATCH))) / 1000)
            print(f"{BATCH} runs on {count} of 2 workers take {times[-1]:.1f} s; {load()}")
        print(f"Two are {times[0] / times[1]:.2f} times as fast.")
        ids = _start(address, headers, BATCH // 2)
        batch = Run.objects.filter(pk__in=ids)
        wait_for(lambda: batch.filter(status=Run.Status.RUNNING).count() == 2)
        parent = psutil.Process(worker.pid)
        for process in [parent, *parent.children(recursive=True)]:
            process.kill()
        seconds = wall_ms(lambda: _finish(ids)) / 1000
        again = batch.filter(attempt=2).count()
        print(f"With one killed, {len(ids)} runs finish in {seconds:.1f} s, {again} on a second attempt.")


def _add_worker(site: Site, count: int) -> subprocess.Popen[bytes]:
    worker = site.spawn("worker")
    wait_for(lambda: Worker.objects.count() == count)
    return worker


def _start(address: str, headers: dict[str, str], count: int) -> list[int]:
    started = (
        requests.post(f"{address}runs/", json={"seed": seed}, headers=headers) for seed in range(count)
    )
    return [response.json()["id"] for response in started]


def _finish(ids: list[int]) -> None:
    batch = Run.objects.filter(pk__in=ids)
    wait_for(lambda: not batch.filter(status__in=Run.ACTIVE).exists())
    assert batch.filter(status=Run.Status.DONE).count() == len(ids), list(batch.values_list("error"))
