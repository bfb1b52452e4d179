"""What `serve` does beside answering requests: it sweeps, and on a laptop keeps a worker alive."""

import os
import subprocess
import sys
import threading

from django.conf import settings

from lexicon_app.models import Run, Worker
from lexicon_app.runs.workers.presence import surviving_outage
from lexicon_app.runs.workers.sweeper import Sweeper, requeue
from lexicon_app.storage import erasure, files
from lexicon_app.web.repeats import forget_old_answers

TIDY_SWEEPS = 60


class Supervisor:
    def __init__(self, worker_module: str) -> None:
        self.worker_module = worker_module
        self.closed = threading.Event()
        self.worker: subprocess.Popen[bytes] | None = None

    def watch(self) -> None:
        sweeper = Sweeper()
        while not self.closed.is_set():
            with surviving_outage():
                if not settings.REDIS_URL and (not self.worker or self.worker.poll() is not None):
                    self._start_worker()
                sweeper.sweep()
                if sweeper.sweeps % TIDY_SWEEPS == 1:
                    files.tidy()
                    erasure.finish()
                    forget_old_answers()
            self.closed.wait(1)

    def close(self) -> None:
        self.closed.set()
        if self.worker:
            self.worker.kill()
            self.worker.wait()

    def _start_worker(self) -> None:
        # There is no other worker, so whatever is marked as running was cut off.
        Worker.objects.all().delete()
        requeue(Run.objects.all())
        self.worker = subprocess.Popen([sys.executable, "-m", self.worker_module, str(os.getpid())])
