"""Whether any worker is there to take a run."""

import logging
import os
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import Error, connection
from django.db.models.functions import Now

from lexicon_app.models import Worker

INTERVAL = 5
_MISSED = timedelta(seconds=3 * INTERVAL)

logger = logging.getLogger(__name__)


@contextmanager
def surviving_outage() -> Iterator[None]:
    """For a step of a background loop, which must outlive a database restart, or a full disk or memory."""
    try:
        yield
    except Error as error:
        logger.warning("The database is not answering: %s", error)
        connection.close()
    except (MemoryError, OSError) as error:
        logger.warning("The computer is short of memory or disk space: %r", error)


def announce() -> None:
    while True:
        with surviving_outage():
            # The database's clock, since machines disagree.
            Worker.objects.update_or_create(name=_name(), defaults={"seen": Now()})
            Worker.objects.filter(seen__lt=Now() - 4 * _MISSED).delete()
        time.sleep(INTERVAL)


def leave() -> None:
    with surviving_outage():
        Worker.objects.filter(name=_name()).delete()


def worker_present() -> bool:
    return Worker.objects.filter(seen__gt=Now() - _MISSED, seen__lt=Now() + _MISSED).exists()


def _name() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"
