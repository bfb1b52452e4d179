"""Failures that are no fault in Fieldlex, put in words for both the pages and the API."""

import errno
import logging
from typing import Any, NamedTuple

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError
from django.http import RawPostDataException

from lexicon_app.errors import Busy

logger = logging.getLogger(__name__)


class Failure(NamedTuple):
    status: int
    reason: str


GONE = Failure(404, "Someone has just removed what this was for.")
CROSSED = Failure(409, "Someone else changed this at the same moment. Look at it, and try again.")
BUSY = Failure(503, "A large change to this project is being saved. Try again in a moment.")
FULL = Failure(507, "That was not saved: the disk is full. Make room on the computer that runs Fieldlex.")

# By SQLite's names and PostgreSQL's codes.
_DATABASE = {
    **dict.fromkeys(["SQLITE_CONSTRAINT_FOREIGNKEY", "23503"], CROSSED),
    **dict.fromkeys(["SQLITE_CONSTRAINT_UNIQUE", "23505"], CROSSED),
    "40P01": CROSSED,  # a deadlock
    **dict.fromkeys(["SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "53100"], FULL),
}


def failure_of(error: Exception) -> Failure | None:
    """A request finds its rows before it waits for the project's lock, so they may be gone when it writes."""
    if failure := _classify(error):
        logger.warning("A request was turned away: %r", error)
    return failure


def _classify(error: Exception) -> Failure | None:
    if isinstance(error, ObjectDoesNotExist):
        return GONE
    if isinstance(error, Busy):
        return BUSY
    if isinstance(error, RawPostDataException):  # the middleware has read it as a form
        return Failure(400, "This address takes JSON, and not a form.")
    if isinstance(error, OSError):
        return FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else None
    if not isinstance(error, DatabaseError):
        return None
    if "did not affect any rows" in str(error):  # a save of some fields, for which Django has no class
        return GONE
    cause: Any = error.__cause__
    return _DATABASE.get(getattr(cause, "sqlite_errorname", None) or getattr(cause, "pgcode", ""))
