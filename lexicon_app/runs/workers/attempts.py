"""One attempt at a run: claim its row, compute, and publish."""

import logging
import threading
import time
from collections.abc import Callable
from importlib.metadata import version

from django.conf import settings
from django.db import Error, connection
from django.db.models import F, QuerySet
from django.utils.module_loading import import_string

from induction.control import PREPARING, Control
from lexicon_app.errors import REFUSALS
from lexicon_app.models import Run
from lexicon_app.projects.follow_ups import changing, finish
from lexicon_app.runs.workers.presence import surviving_outage
from lexicon_app.storage import room
from lexicon_app.storage.disk import require_space

# A job reads and computes, then returns the function that makes its result count, in a short transaction.
Publish = Callable[[], None]
BEAT = 0.5

logger = logging.getLogger(__name__)


class Abandoned(Exception):
    """The run was cancelled, removed, or given to another worker."""


class Heartbeat(threading.Thread):
    """Writes progress from a thread of its own, so that it goes on while a kernel runs or compiles."""

    def __init__(self, row: QuerySet[Run]) -> None:
        super().__init__(daemon=True)
        self.row = row
        self.finished = threading.Event()
        self.stage, self.progress = PREPARING, 0.0
        self.since: tuple[float, float] | None = None  # when the work proper began, and how far along

    def report(self, stage: str, progress: float) -> None:
        if self.finished.is_set():
            raise Abandoned
        self.stage, self.progress = stage, max(progress, self.progress)
        if stage == PREPARING:
            self.since = None
        elif not self.since:
            self.since = (time.monotonic(), self.progress)

    def run(self) -> None:
        while not self.finished.wait(BEAT):
            with surviving_outage():
                state = {"stage": self.stage, "progress": self.progress, "seconds_left": self._seconds_left()}
                if not self.row.update(heartbeat=F("heartbeat") + 1, **state):
                    self.finished.set()
        connection.close()

    def _seconds_left(self) -> int | None:
        if not (since := self.since) or self.progress < since[1] + 0.02:
            return None
        return round((time.monotonic() - since[0]) * (1 - self.progress) / (self.progress - since[1]))


def attempt_run(run_id: int) -> None:
    run = Run.objects.select_related("project").filter(pk=run_id, status=Run.Status.QUEUED).first()
    if not run:
        return
    this = Run.objects.filter(pk=run_id)
    claim = {"status": Run.Status.RUNNING, "stage": PREPARING, "progress": 0, "version": version("fieldlex")}
    if not this.filter(status=Run.Status.QUEUED, attempt=run.attempt).update(
        attempt=run.attempt + 1, **claim
    ):
        return
    run.attempt += 1
    row = this.filter(status=Run.Status.RUNNING, attempt=run.attempt)
    heartbeat = Heartbeat(row)
    heartbeat.start()
    try:
        _work(run, row, heartbeat)
    except Abandoned:
        pass
    except Error:
        # The row falls silent, and the sweeper gives it another attempt.
        logger.exception("%s lost its database", run)
        connection.close()
    except Exception as error:
        row.update(status=Run.Status.FAILED, error=_explain(error))
    finally:
        heartbeat.finished.set()


def _work(run: Run, row: QuerySet[Run], heartbeat: Heartbeat) -> None:
    started = time.monotonic()
    control = Control(run.seed, settings.RUN_THREADS, heartbeat.report)
    finish(run.project)
    publish: Publish = import_string(settings.RUN_JOBS[run.kind])(run, control)
    require_space(settings.DATA_DIR, room.SPARE_SPACE)
    with changing(run.project):
        if row.update(status=Run.Status.DONE, progress=1, stage="", seconds_left=None):
            publish()
            Run.objects.filter(pk=run.pk).update(seconds=time.monotonic() - started)


def _explain(error: Exception) -> str:
    if isinstance(error, REFUSALS):
        return str(error)
    if isinstance(error, MemoryError):
        return "The computer ran out of memory. Close other programs and try again."
    logger.exception("A run failed")
    return f"Fieldlex met a fault of its own ({type(error).__name__}: {error}). Your data is unharmed."
