import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import psutil
from django.db import connection, connections

_WRITE = re.compile(r"\s*(BEGIN IMMEDIATE|INSERT|UPDATE|DELETE|VACUUM)")


def cpu_ms(job: Callable[[], object]) -> float:
    """Of this process and of the PostgreSQL process that serves it."""
    before = _cpu()
    job()
    return 1000 * (_cpu() - before)


@contextmanager
def lock_times() -> Iterator[list[float]]:
    """The CPU seconds of each of this thread's transactions, from its first write."""
    database: Any = connections["default"]
    times: list[float] = []
    started: list[float] = []

    def end() -> None:
        times.append(_cpu(time.thread_time) - started.pop())

    def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if started or not _WRITE.match(sql.decode() if isinstance(sql, bytes) else sql):
            return execute(sql, *rest)
        started.append(_cpu(time.thread_time))
        try:
            return execute(sql, *rest)
        finally:
            if database.get_autocommit() and sql != "BEGIN IMMEDIATE":
                end()

    def commit(usual: Callable[[], None] = database.commit) -> None:
        usual()
        if started:
            end()

    with database.execute_wrapper(note), patch.object(database, "commit", commit):
        yield times


def wall_ms(job: Callable[[], object]) -> float:
    before = time.perf_counter()
    job()
    return 1000 * (time.perf_counter() - before)


@contextmanager
def statements() -> Iterator[list[str]]:
    sent: list[str] = []

    def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        sent.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield sent


def report(sizes: Sequence[int], label: str, times: Sequence[float]) -> None:
    """CPU ms, and the growth in time over the growth in size between the two largest."""
    each = [ms / size for ms, size in zip(times, sizes, strict=True)][-2:]
    print(*(f"{ms:7.0f}" for ms in times), f"{each[-1] / each[0]:6.2f}  {label}")


def load() -> str:
    return f"load {psutil.getloadavg()[0]:.1f} on {psutil.cpu_count()} cores"


def _cpu(clock: Callable[[], float] = time.process_time) -> float:
    if connection.vendor != "postgresql":
        return clock()
    connection.ensure_connection()
    # Linux counts in nanoseconds here, and psutil only in hundredths of a second.
    server = Path(f"/proc/{connection.connection.get_backend_pid()}/schedstat").read_bytes()
    return clock() + int(server.split()[0]) / 1e9
