"""Keeping the site usable on a full disk, so that people can sign in, judge and delete."""

import os
import shutil
from contextlib import suppress

from django.conf import settings

from lexicon_app.storage.disk import write_whole

SPARE_SPACE = 50 * 10**6  # left for verdicts; uploads and backups stop short of it
RESERVE = 16 * 10**6


def free_space() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free


def nearly_full() -> bool:
    return free_space() < SPARE_SPACE


def set_reserve_aside() -> None:
    """A file that only takes up room, for when something else has filled the disk."""
    path = settings.DATA_DIR / "reserve"
    if not path.exists() and free_space() > SPARE_SPACE + RESERVE:
        with suppress(OSError):
            write_whole(path, [os.urandom(RESERVE)])  # which no disk can compress


def draw_on_reserve() -> None:
    if nearly_full():
        with suppress(OSError):
            (settings.DATA_DIR / "reserve").unlink()
