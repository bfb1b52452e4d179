"""Long work as many short transactions. On SQLite there is one writer at a time, and every verdict waits."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, groupby
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import QuerySet

T = TypeVar("T")

ROWS = 2000  # in one turn
_STRETCH = 0.5  # seconds of writing between pauses
_PAUSE = 0.12  # seconds; SQLite keeps no queue, and a waiting writer tries again every 0.1


class _Pace(threading.local):
    since = until = 0.0  # when this thread's present stretch of transactions began, and its last one ended


_pace = _Pace()


@contextmanager
def short_transaction() -> Iterator[None]:
    """One of a series. Inside another transaction it is only part of that."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        if time.monotonic() - _pace.until > _PAUSE:
            _pace.since = time.monotonic()
        elif _pace.until - _pace.since > _STRETCH:
            time.sleep(_PAUSE)
            _pace.since = time.monotonic()
    with transaction.atomic():
        yield
    _pace.until = time.monotonic()


@contextmanager
def turn(project: Any) -> Iterator[None]:
    """With the project locked. Others may have changed it since the last turn."""
    with short_transaction():
        project.lock()
        yield


def in_turns(project: Any, rows: QuerySet[Any], change: Callable[[QuerySet[Any]], object]) -> None:
    """The rows are listed without the lock. `change` gets those of each batch that still belong."""
    for ids in batches(list(rows.order_by("pk").values_list("pk", flat=True))):
        with turn(project):
            change(rows.filter(pk__in=ids))


def batches(items: Sequence[T], weight: Callable[[T], int] = lambda _: 1) -> Iterable[list[T]]:
    """A turn's worth each. `weight` is the number of rows that an item stands for."""
    starts = accumulate(map(weight, items), initial=0)
    return (list(batch) for _, batch in groupby(items, lambda _: next(starts) // ROWS))
