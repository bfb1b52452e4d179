"""Telling Celery's workers of a run. A laptop's worker reads the rows itself."""

import logging

from django.conf import settings

logger = logging.getLogger(__name__)


def notify(run_id: int, expires: float | None = None) -> None:
    if not settings.REDIS_URL:
        return
    from kombu.exceptions import OperationalError

    from lexicon_app.celery import run_task

    try:
        run_task.apply_async([run_id], expires=expires, retry=False)
    except OperationalError as error:
        logger.warning("Redis is not answering, so the sweeper will send the run later: %s", error)
