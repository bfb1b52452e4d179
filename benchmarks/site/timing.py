import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil
from django.db import connection


def cpu_ms(job: Callable[[], object]) -> float:
    """Of this process and of the PostgreSQL process that serves it."""
    before = _cpu()
    job()
    return 1000 * (_cpu() - before)


def cpu_and_locked_ms(job: Callable[[], object]) -> tuple[float, float]:
    """In all, and from the first lock on a project, for which verdicts wait."""
    locks = []

    def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if isinstance(sql, str) and 'SET "stamp"' in sql:
            locks.append(_cpu())
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        total = cpu_ms(job)
    return total, 1000 * (_cpu() - locks[0]) if locks else 0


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


def _cpu() -> float:
    if connection.vendor != "postgresql":
        return time.process_time()
    connection.ensure_connection()
    # Linux counts in nanoseconds here, and psutil only in hundredths of a second.
    server = Path(f"/proc/{connection.connection.get_backend_pid()}/schedstat").read_bytes()
    return time.process_time() + int(server.split()[0]) / 1e9
