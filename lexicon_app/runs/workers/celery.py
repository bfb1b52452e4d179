"""The Celery application and its one task."""

import os
import threading
from typing import Any

from celery import Celery
from celery.signals import worker_ready, worker_shutdown

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexicon_app.settings")

app = Celery("fieldlex")
app.config_from_object("django.conf:settings", namespace="CELERY")


@app.task(name="fieldlex.run")
def run_task(run_id: int) -> None:
    # Celery loads this module before Django's models are ready.
    from lexicon_app.runs.workers.attempts import attempt_run

    attempt_run(run_id)


@worker_ready.connect
def _announce(**_: Any) -> None:
    from lexicon_app.runs.workers.presence import announce

    threading.Thread(target=announce, daemon=True).start()


@worker_shutdown.connect
def _leave(**_: Any) -> None:
    from lexicon_app.runs.workers.presence import leave

    leave()
