"""How long another project's verdicts wait while something is erased. These are wall-clock times."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from django.contrib.auth.models import User
from django.db import connections

from annotation.consent.erasing import erase_judge, erase_text, erase_voice
from annotation.judging.judgments import record_judgment
from annotation.judging.sessions import create_session
from annotation.models import Speaker
from annotation.speakers.roster import add_speaker
from benchmarks.site.databases import Database
from lexicon_app.models import Project
from lexicon_app.projects.lifecycle import create_project, erase_project
from tests.planted import plant

ERASURES: dict[str, Callable[[Project], None]] = {
    "a judge": lambda project: erase_judge(project, project.speakers.all()[0]),
    "a voice": lambda project: erase_voice(project, "voice-1"),
    "the text": lambda project: erase_text(project, project.corpora.get()),
    "the project": erase_project,
}


def erasing(copy: Callable[[], Database], wanted: Callable[[str], object]) -> None:
    for name in filter(wanted, ERASURES):
        database, done = copy(), threading.Event()
        large, other = Project.objects.get(), create_project(User.objects.earliest("id"), name="Other")
        create_session(other, entries=plant(other))
        with ThreadPoolExecutor(1) as pool:
            waits = pool.submit(_judge, database, add_speaker(other, name="speaker-1"), done)
            started = time.monotonic()
            try:
                ERASURES[name](large)
            finally:
                done.set()
        taken = time.monotonic() - started
        print(f"Erase {name}: {taken:.1f} s; the slowest verdict {max(waits.result()):.2f} s")


def _judge(database: Database, speaker: Speaker, done: threading.Event) -> list[float]:
    waits = []
    with closing(database.connection.copy()) as connections["default"]:
        entry = speaker.project.entries.all()[0].uuid
        while not done.wait(0.05):
            started = time.monotonic()
            record_judgment(speaker, entry=entry, verdict="correct")
            waits.append(time.monotonic() - started)
    return waits
