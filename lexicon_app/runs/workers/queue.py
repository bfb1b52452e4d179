"""Telling Celery's workers of a run. A laptop's worker reads the rows itself."""

import logging

from django.conf import settings

# Gives up at once, so that no request and no sweep waits while Redis is away.
_ONE_TRY = {"max_retries": 0, "socket_connect_timeout": 2, "socket_timeout": 2}

logger = logging.getLogger(__name__)


def notify(run_id: int, expires: float | None = None) -> None:
    if not settings.REDIS_URL:
        return
    from kombu.exceptions import OperationalError

    from lexicon_app.runs.workers.celery import run_task

    try:
        with run_task.app.connection_for_write(transport_options=_ONE_TRY) as broker:
            run_task.apply_async([run_id], expires=expires, retry=False, connection=broker)
    except OperationalError as error:
        logger.warning("Redis is not answering, so the sweeper will send the run later: %s", error)
