"""When Fieldlex backs up by itself. A backup that fails never stops the site."""

import logging
import time
from contextlib import suppress

from django.conf import settings
from django.contrib.auth.models import User
from django.db import Error, connection

from lexicon_app.archives import kept_backups
from lexicon_app.archives.consent import erase_from_kept_backups
from lexicon_app.errors import UserError
from lexicon_app.runs.workers.presence import surviving_outage
from lexicon_app.storage.data_dir import schema_lock
from lexicon_app.storage.disk import require_space, write_whole
from lexicon_app.storage.room import SPARE_SPACE

MINUTE = 60

logger = logging.getLogger(__name__)


def back_up_while_in_use() -> None:
    """Counts its own minutes and never reads the clock, so sleep and clock changes do no harm."""
    _routine("start")
    minutes = minutes_of_use()
    while True:
        time.sleep(MINUTE)
        minutes += 1
        with suppress(OSError):
            write_whole(settings.DATA_DIR / "minutes-of-use", [b"%d" % minutes])
        if minutes % 60 == 0 or (minutes % 10 == 0 and last_failure()):
            _routine("hourly")


def follow_erasures() -> None:
    while True:
        with surviving_outage():
            erase_from_kept_backups()
        time.sleep(MINUTE)


def minutes_of_use() -> int:
    with suppress(OSError, ValueError):
        return int((settings.DATA_DIR / "minutes-of-use").read_bytes())
    return 0


def try_backup(reason: str) -> None:
    """With the schema lock."""
    note = settings.DATA_DIR / "backup-failed"
    try:
        size = sum(backup.path.stat().st_size for backup in kept_backups.kept()[:1])
        require_space(settings.DATA_DIR, size + SPARE_SPACE)
        kept_backups.keep(reason, minutes_of_use() // 60)
        kept_backups.prune()
        note.unlink(missing_ok=True)
    except (OSError, Error, UserError, ValueError) as error:
        logger.warning("The automatic backup failed. %s", error)
        with suppress(OSError):
            note.write_text(str(error), encoding="utf-8")


def last_failure() -> str:
    """Why the last automatic backup failed, if it did. A full disk may have left the note empty."""
    with suppress(FileNotFoundError):
        return (settings.DATA_DIR / "backup-failed").read_text(encoding="utf-8") or "The disk is too full."
    return ""


def _routine(reason: str) -> None:
    with suppress(Error), schema_lock(settings.DATA_DIR):
        # A site that has lost its database starts empty, and must not push out the backups of the full one.
        if User.objects.exists():
            try_backup(reason)
    connection.close()
