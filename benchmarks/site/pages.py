"""Every page and endpoint, with the sizes taking turns so that the machine's load weighs on all alike."""

import logging
from collections.abc import Callable, Sequence
from functools import partial

from django.contrib.auth.models import User
from django.core.cache import cache
from django.test import Client

from benchmarks.site.calls import EMPTY, Call, calls
from benchmarks.site.databases import Database
from benchmarks.site.timing import cpu_ms, report, statements
from lexicon_app.models import Project

REPEATS = 7
_SLOW_MS = 200  # beyond this, a few repeats tell as much


class Visitor:
    """The project's owner, signed in."""

    def __init__(self, database: Database) -> None:
        database.use()
        self.database, self.client = (
            database,
            Client(raise_request_exception=False, headers={"Host": "localhost"}),
        )
        User.objects.filter(username="owner").update(is_superuser=True)  # for the backups
        self.client.force_login(User.objects.get(username="owner"))
        self.calls: dict[str, Call] = {call.label: call for call in calls(Project.objects.get())}

    def sender(self, label: str) -> Callable[[], int]:
        self.database.use()
        return partial(self.calls[label].send, self.client)


def pages(databases: Sequence[Database], wanted: Callable[[str], object]) -> None:
    logging.disable(logging.CRITICAL)
    visitors = [Visitor(database) for database in databases]
    (empty,) = _best(visitors[-1:], EMPTY, 10 * REPEATS)
    print(f"An empty signed-in page takes {empty:.1f} ms. Best of {REPEATS} in CPU ms; cold has no cache.")
    print(*(f"{database.size:>7}" for database in databases), "   cold  growth  /empty  queries")
    for label, call in visitors[0].calls.items():
        if call.whole or not wanted(label) or not _answers(visitors[0], label):
            continue
        times, cold = _best(visitors, label, REPEATS), _cold(visitors[-1], label)
        growth, cost = times[-1] / times[0], times[-1] / empty
        counts = "/".join(dict.fromkeys(str(_queries(visitor, label)) for visitor in visitors))
        misses = " GROWS" * (growth > 2) + " SLOW" * (cost > 10)
        print(*(f"{ms:7.1f}" for ms in [*times, cold, growth, cost]), f"{counts:>8}  {label}{misses}")


def wholes(databases: Sequence[Database], wanted: Callable[[str], object]) -> None:
    visitors = [Visitor(database) for database in databases]
    for label, call in visitors[0].calls.items():
        if call.whole and wanted(label) and _answers(visitors[0], label):
            cache.clear()
            report(
                [database.size for database in databases],
                label,
                [cpu_ms(visitor.sender(label)) for visitor in visitors],
            )


def _answers(visitor: Visitor, label: str) -> bool:
    """An export with nothing in it leads back to its page."""
    status = visitor.sender(label)()
    timed = status < (300 if label.startswith("GET") else 400)
    if not timed and status != 405:
        print(f"Not timed: {label} answers {status}")
    return timed


def _best(visitors: Sequence[Visitor], label: str, repeats: int) -> list[float]:
    rounds: list[list[float]] = []
    while len(rounds) < repeats and not (len(rounds) > 1 and rounds[-1][-1] > _SLOW_MS):
        rounds.append([cpu_ms(visitor.sender(label)) for visitor in visitors])
    return [min(times) for times in zip(*rounds, strict=True)]


def _cold(visitor: Visitor, label: str) -> float:
    times: list[float] = []
    while len(times) < 3 and sum(times) < _SLOW_MS:
        cache.clear()
        times.append(cpu_ms(visitor.sender(label)))
    return min(times)


def _queries(visitor: Visitor, label: str) -> int:
    send = visitor.sender(label)
    send()  # fills the cache
    with statements() as sent:
        send()
    return len(sent)
