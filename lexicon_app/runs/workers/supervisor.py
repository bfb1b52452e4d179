"""What `serve` does beside answering requests: it sweeps, and on a laptop keeps a worker alive."""

import os
import subprocess
import sys
import threading

from django.conf import settings

from lexicon_app.models import Run, Worker
from lexicon_app.projects.follow_ups import finish_interrupted
from lexicon_app.projects.lifecycle import finish_erasing_projects
from lexicon_app.runs.workers.presence import surviving_outage
from lexicon_app.runs.workers.sweeper import Sweeper, put_back, requeue
from lexicon_app.storage import erasure, files, room
from lexicon_app.web.repeats import forget_old_forms

TIDY_SECONDS = 60
_CHORES = (
    room.set_reserve_aside,
    finish_interrupted,
    finish_erasing_projects,
    files.tidy,
    erasure.finish,
    forget_old_forms,
)


class Supervisor:
    def __init__(self, worker_module: str) -> None:
        self.worker_module = worker_module
        self.closed = threading.Event()
        self.worker: subprocess.Popen[bytes] | None = None

    def watch(self) -> None:
        threading.Thread(target=self._tidy, daemon=True).start()
        sweeper = Sweeper()
        while not self.closed.is_set():
            with surviving_outage():
                room.draw_on_reserve()
                if not settings.REDIS_URL and (not self.worker or self.worker.poll() is not None):
                    self._start_worker()
                sweeper.sweep()
            self.closed.wait(1)

    def close(self) -> None:
        self.closed.set()
        if self.worker:
            self.worker.kill()
            self.worker.wait()
            with surviving_outage():
                put_back(Run.objects.all())  # being stopped is no fault of theirs

    def _tidy(self) -> None:
        """What a crash, a reader or a full disk left for later."""
        while not self.closed.is_set():
            for chore in _CHORES:
                with surviving_outage():
                    chore()
            self.closed.wait(TIDY_SECONDS)

    def _start_worker(self) -> None:
        # There is no other worker, so whatever is marked as running was cut off.
        Worker.objects.all().delete()
        requeue(Run.objects.all())
        python = [sys.executable, "-P"] if sys.flags.safe_path else [sys.executable]
        self.worker = subprocess.Popen([*python, "-m", self.worker_module, str(os.getpid())])
