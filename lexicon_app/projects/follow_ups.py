"""A change that is too long for one transaction, and yet is seen whole or not at all.

Its first transaction is short, and lists the rest in `Project.follow_ups`. Those jobs work in turns, and can
be run again after a crash. Until they are done, every request to the project waits, except a verdict.
"""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.utils.module_loading import import_string
from filelock import FileLock, Timeout

from lexicon_app.errors import REFUSALS, Busy
from lexicon_app.models import Project
from lexicon_app.storage.turns import turn

_PATIENT = threading.Semaphore(4)  # requests that may wait long; the server's other threads are for verdicts
_BRIEFLY = 0.3  # seconds
_under_way = ContextVar("under_way", default=False)  # a caller will finish whatever is listed


@contextmanager
def changing(project: Project) -> Iterator[None]:
    """A transaction with the project locked, and then its follow-ups."""
    with _deferring(), transaction.atomic():
        project.lock()
        yield
    finish(project)


def follow_up(project: Project, job: str, subject: str = "") -> None:
    """With the project locked. `job` is one of `settings.FOLLOW_UPS`, and is given `subject` if any."""
    project.refresh_from_db(fields=["follow_ups"])
    if project.follow_ups[1:][-1:] != [[job, subject]]:  # the first may have begun already
        project.follow_ups.append([job, subject])
        project.save(update_fields=["follow_ups"])


def finish(project: Project, *, patience: float = -1) -> None:
    """Does what is listed, or waits for whoever is doing it."""
    if _under_way.get() or not _next(project):
        return
    with _deferring(), _alone(project, patience):
        while listed := _next(project):
            job, subject = listed
            project.refresh_from_db()
            try:
                import_string(settings.FOLLOW_UPS[job])(project, *filter(None, [subject]))
            except REFUSALS:
                _strike(project, listed)  # it would refuse again, and keep the project shut
                raise
            _strike(project, listed)
    project.refresh_from_db()


def await_follow_ups(project: Project) -> None:
    """Before a request reads the project."""
    if not project.follow_ups:
        return
    patient = _PATIENT.acquire(blocking=False)
    try:
        finish(project, patience=-1 if patient else _BRIEFLY)
        project.refresh_from_db()
    except Timeout:
        raise Busy from None
    finally:
        if patient:
            _PATIENT.release()


def finish_interrupted() -> None:
    for project in Project.objects.exclude(follow_ups=[]).exclude(memberships=None):
        with suppress(Timeout, Project.DoesNotExist, *REFUSALS):
            finish(project, patience=0)


def _strike(project: Project, listed: list[str]) -> None:
    with turn(project):
        if project.follow_ups[:1] == [listed]:
            del project.follow_ups[0]
            project.save(update_fields=["follow_ups"])


def _next(project: Project) -> list[str] | None:
    return next(iter(Project.objects.values_list("follow_ups", flat=True).get(pk=project.pk)), None)


@contextmanager
def _deferring() -> Iterator[None]:
    token = _under_way.set(True)
    try:
        yield
    finally:
        _under_way.reset(token)


def _alone(project: Project, patience: float) -> AbstractContextManager[Any]:
    """A transaction must not wait for a job, which would be waiting for it."""
    if connection.in_atomic_block:
        return nullcontext()
    return FileLock(settings.DATA_DIR / f"project-{project.pk}.lock", timeout=patience)
