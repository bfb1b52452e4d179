"""How long verdicts wait during each of the large changes to a project."""

import io
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import cycle
from uuid import UUID

from django.contrib.auth.models import User
from django.db import connections

from annotation.consent.erasing import erase_judge, erase_text, erase_voice
from annotation.consent.withdrawing import withdraw_text, withdraw_voice
from annotation.judging.judgments import record_judgment
from annotation.models import Judgment, Speaker
from annotation.speakers.roster import add_speaker
from benchmarks.site import projects
from benchmarks.site.databases import Database, rows
from benchmarks.site.timing import lock_times
from induction.control import Control
from lexicon_app.archives.projects import import_project, project_stream
from lexicon_app.languages.switching import switch_language
from lexicon_app.models import Project, Run
from lexicon_app.projects.follow_ups import changing
from lexicon_app.projects.lifecycle import create_project, erase_project
from lexicon_app.runs import lifecycle
from lexicon_app.spelling import job as spelling
from lexicon_app.spelling.pairs import import_pairs, learn_spelling
from lexicon_app.texts import editing, word_lists
from lexicon_app.texts.imports import MOST_CHANGED, import_file
from lexicon_app.texts.inventory import change_inventory
from tests.planted import plant

Change = Callable[[], object]


def _text(project: Project) -> list[projects.Row]:
    return rows(project.corpora.get().size)


def _publish(project: Project, text: Sequence[projects.Row]) -> Change:
    results = projects.prepare(lifecycle.queue_run(project), text)

    def publish() -> None:
        projects.publish(results)
        lifecycle.make_current(project, results.run)

    return publish


def _first_run(project: Project) -> Change:
    new, text = create_project(User.objects.earliest("id"), name="New"), _text(project)
    import_file(new, name="text.tsv", data=projects.text_file(text))
    return _publish(new, text)


def _second_run(project: Project) -> Change:
    """It joins each sentence's first two words, so that most pairs and all ranks differ."""
    text = [[*row[:3], row[3].replace(" ", "", 1)] for row in _text(project)]
    return _publish(project, text)


def _choose(project: Project) -> Change:
    first = project.runs.earliest("id")
    _second_run(project)()
    return partial(lifecycle.choose_run, first)


def _upload_again(project: Project) -> Change:
    voices = project.corpora.get().utterances.values_list("speaker", flat=True)
    text = [
        [*row[:2], row[2] + " now" * (number < MOST_CHANGED), voice]
        for number, (row, voice) in enumerate(zip(_text(project), voices, strict=True))
    ]
    data = projects.table(("id", "transcription", "translation", "speaker"), text)
    return partial(import_file, project, name="text.tsv", data=data, replace=True)


def _word_list(project: Project) -> Change:
    """Every entry, and twice as many other pairs."""
    pairs = project.entries.values_list("form", "gloss")
    words = [(form + ending, gloss) for form, gloss in pairs for ending in ("", "a", "o")]
    data = projects.table(("form", "gloss"), words)
    return partial(word_lists.import_word_list, project, name="all.tsv", data=data)


def _after_word_list(change: Callable[[Project], object]) -> Callable[[Project], Change]:
    return lambda project: (_word_list(project)(), partial(change, project))[1]


def _spell(project: Project) -> Change:
    forms = project.entries.values_list("form", flat=True)[:300]
    import_pairs(project, "pairs.tsv", projects.table(("phonemes", "spelling"), [(f, f) for f in forms]))
    run = learn_spelling(project)
    Run.objects.filter(pk=run.pk).update(status=Run.Status.RUNNING)

    def spell() -> None:
        publish = spelling.compute(run, Control())
        with changing(project):
            publish()

    return spell


def _import(project: Project) -> Change:
    archive = io.BytesIO(b"".join(project_stream(project)))
    return partial(import_project, User.objects.earliest("id"), file=archive)


# Each prepares a change, which alone is timed.
CHANGES: dict[str, Callable[[Project], Change]] = {
    "Publish a first run": _first_run,
    "Publish a second run": _second_run,
    "Choose a run": _choose,
    "Remove the run": lambda project: partial(lifecycle.remove_run, project.runs.earliest("id")),
    "Upload the text again": _upload_again,
    "Change how it is read": lambda project: partial(
        editing.set_reading, project.corpora.get(), keep_case=True
    ),
    "Add a word list": _word_list,
    "Remove the word list": _after_word_list(
        lambda project: word_lists.remove_word_list(project.word_lists.latest("id"))
    ),
    "Merge two phonemes": _after_word_list(lambda project: change_inventory(project, merges={"a": "e"})),
    "Learn a spelling": _spell,
    "Switch the language": lambda project: partial(switch_language, project, "fr"),
    "Import the project": _import,
    "Withdraw a voice": lambda project: partial(withdraw_voice, project, "voice-1", withdrawn=True),
    "Withdraw the text": lambda project: partial(
        withdraw_text, project, project.corpora.get(), withdrawn=True
    ),
    "Remove the text": lambda project: partial(editing.remove_corpus, project.corpora.get()),
    "Erase a judge": lambda project: partial(erase_judge, project, project.speakers.earliest("id")),
    "Erase a voice": lambda project: partial(erase_voice, project, "voice-1"),
    "Erase the text": lambda project: partial(erase_text, project, project.corpora.get()),
    "Erase the project": lambda project: partial(erase_project, project),
}


def waits(copy: Callable[[], Database], wanted: Callable[[str], object]) -> None:
    print("Seconds in all; CPU seconds of the longest transaction; seconds of the slowest verdict")
    for name in filter(wanted, CHANGES):
        database, done = copy(), threading.Event()
        judged = project = Project.objects.get()
        if name == "Erase the project":
            plant(judged := create_project(User.objects.earliest("id"), name="Other"))
        change, speaker = CHANGES[name](project), add_speaker(judged, name="waiting")
        # One that has a verdict outlasts an erasure.
        answered = Judgment.objects.visible(judged).order_by("id").values_list("entry__uuid", flat=True)
        entries = list(answered[:500] or judged.entries.values_list("uuid", flat=True)[:500])
        with ThreadPoolExecutor(1) as pool, lock_times() as locked:
            times = pool.submit(_judge, database, speaker.pk, entries, done)
            started = time.monotonic()
            try:
                change()
            finally:
                done.set()
        print(f"{time.monotonic() - started:6.1f} {max(locked):6.2f} {max(times.result()):6.2f}  {name}")
        database.discard()


def _judge(database: Database, speaker_id: int, entries: list[UUID], done: threading.Event) -> list[float]:
    times = [0.0]
    with closing(database.connection.copy()) as connections["default"]:
        speaker, turns = Speaker.objects.get(pk=speaker_id), cycle(entries)
        while not done.wait(0.2):
            started = time.monotonic()
            record_judgment(speaker, entry=next(turns), verdict="correct", any_entry=True)
            times.append(time.monotonic() - started)
    return times
