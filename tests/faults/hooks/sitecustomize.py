"""Loaded by every process of a site under test, so that a fault can strike at a chosen step.

A step is an SQL statement that has just run, or a file about to be renamed or removed. The first process to
take a step that matches the file `gate` takes that file, and waits until the test removes it.
"""

import os
import re
import select
import sys
import time
from contextlib import suppress
from pathlib import Path

from django.db.backends.signals import connection_created
from django.db.backends.utils import CursorWrapper

GATE = Path(os.environ["FAULT_GATE"])
ROLE = next((word for word in ("serve", "backup", "restore") if word in sys.orig_argv), "worker")


def step(text):
    with suppress(FileNotFoundError):
        if re.match(GATE.read_text(encoding="utf-8"), f"{ROLE} {text}", re.DOTALL):
            taken = GATE.rename(GATE.with_suffix(f".{os.getpid()}"))
            while taken.exists():
                time.sleep(0.02)


def after_statement(execute, sql, params, many, context):
    result = execute(sql, params, many, context)
    step(f"{context['connection'].vendor} {sql[:2000]}")
    return result


def copy_expert(self, sql, file):
    """PostgreSQL's bulk insert, which Django's wrappers do not see."""
    self.cursor.copy_expert(sql, file)
    step(f"postgresql {sql.replace('COPY', 'INSERT INTO')}")


def watch(connection, **_):
    if after_statement not in connection.execute_wrappers:
        connection.execute_wrappers.append(after_statement)
    if sweeper := sys.modules.get("lexicon_app.runs.workers.sweeper"):
        # The one change to the site: it is quicker to give up on a silent run.
        sweeper.SILENT_SWEEPS, sweeper.RESEND_SWEEPS = 4, 2


def before_file_change(event, arguments):
    if event in ("os.rename", "os.remove") and arguments[0] != str(GATE):
        step(f"{event} {arguments[event == 'os.rename']}")


connection_created.connect(watch)
CursorWrapper.copy_expert = copy_expert
if "FAKETIME_TIMESTAMP_FILE" in os.environ:
    # Under libfaketime 0.9.10, Python's own sleep fails with EINVAL.
    time.sleep = lambda seconds: select.select([], [], [], seconds)
if ROLE in ("backup", "restore"):
    sys.addaudithook(before_file_change)
