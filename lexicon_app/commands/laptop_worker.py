"""The child process of `serve`. It needs no broker, and so works on Windows."""

import gc
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module

import django
import psutil


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    django.setup()
    from lexicon_app.archives.automatic import back_up_while_in_use, follow_erasures
    from lexicon_app.models import Run
    from lexicon_app.runs.workers.celery import run_task
    from lexicon_app.runs.workers.presence import announce, surviving_outage

    threading.Thread(target=announce, daemon=True).start()
    import_module("lexicon_app.runs.job")  # now, and not when the button is pressed
    # Speakers' taps come before the model. On Linux this holds for the threads started after it.
    process = psutil.Process()
    process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", max(process.nice(), 5)))
    # Here and not in the web process, whose start and whose answers it would slow.
    threading.Thread(target=back_up_while_in_use, daemon=True).start()
    threading.Thread(target=follow_erasures, daemon=True).start()
    threading.Thread(target=_warm_up, daemon=True).start()
    queued = Run.objects.filter(status=Run.Status.QUEUED).order_by("id").values_list("id", flat=True)
    while True:
        with surviving_outage():
            if run_id := queued.first():
                run_task.apply([run_id], throw=True)
        time.sleep(0.05)


def _exit_with_parent() -> None:
    """Even if the parent is killed outright."""
    with suppress(psutil.Error):
        parent = psutil.Process(int(sys.argv[1]))
        # Windows soon gives a dead process's id to another, which `is_running` notices.
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(0)


def _warm_up() -> None:
    """Compile or load what a run needs while the linguist is still uploading."""
    from induction.corpus import Sentence
    from induction.lexemes import find_lexemes
    from induction.loans import loan_probabilities
    from induction.pipeline import induce

    outcome = induce([Sentence("abab", ["x", "y"]), Sentence("abc", ["x"])])
    find_lexemes(outcome, ["x y", "x"], language="en")
    loan_probabilities([("ab", "ab", 1.0)])
    gc.freeze()  # all that is loaded stays, and a run need not search it for cycles


if __name__ == "__main__":
    main()
