"""Starting, stopping and choosing runs."""

import threading
import time
from collections.abc import Mapping
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet

from induction.pipeline import check_options
from induction.registry import DEFAULT_MODEL
from lexicon_app.errors import UserError
from lexicon_app.lexicon.adoption import adopt_grouping
from lexicon_app.lexicon.counts import Counts, recount_tokens
from lexicon_app.lexicon.ranks import rank_project
from lexicon_app.models import (
    FoundWord,
    Parse,
    Project,
    Proposal,
    ProposedForm,
    ProposedSense,
    Run,
    Utterance,
)
from lexicon_app.projects.follow_ups import changing, follow_up
from lexicon_app.runs.workers.queue import notify
from lexicon_app.storage import bulk
from lexicon_app.storage.turns import in_turns
from lexicon_app.web.language_names import language_name

MOST_WAITING = 100
_WATCHERS = threading.Semaphore(1)  # the server's other threads are for verdicts


def start_run(
    project: Project,
    *,
    model: str = DEFAULT_MODEL,
    options: Mapping[str, object] | None = None,
    seed: int = 0,
) -> Run:
    if not Utterance.objects.visible(project).exists():
        raise UserError("There are no sentences to analyse. Upload a text first.")
    return queue_run(project, model=model, options=check_options(model, options or {}), seed=seed)


def queue_run(project: Project, **fields: Any) -> Run:
    with transaction.atomic():
        project.lock()
        if project.runs.filter(status__in=Run.ACTIVE).count() >= MOST_WAITING:
            raise UserError(f"{MOST_WAITING} runs are waiting already. Let some finish, or cancel them.")
        number = (project.runs.aggregate(last=Max("number"))["last"] or 0) + 1
        run = project.runs.create(**{"number": number} | fields)
        transaction.on_commit(partial(notify, run.pk))
    return run


def await_end(runs: QuerySet[Run]) -> None:
    """For half a second at most, so that a page that follows a run learns of its end at once."""
    if not _WATCHERS.acquire(blocking=False):
        return
    try:
        active, until = runs.filter(status__in=Run.ACTIVE), time.monotonic() + 0.5
        while active.exists() and time.monotonic() < until:
            time.sleep(0.025)
    finally:
        _WATCHERS.release()


def cancel_run(run: Run) -> None:
    Run.objects.filter(pk=run.pk, status__in=Run.ACTIVE).update(
        status=Run.Status.CANCELLED, seconds_left=None
    )
    run.refresh_from_db()


def choose_run(run: Run) -> None:
    with changing(run.project):
        if not run.project.runs.with_lexicon().filter(pk=run.pk).exists():
            raise UserError("Only a finished run has a lexicon to show.")
        run.refresh_from_db(fields=["language"])
        if run.language:
            raise UserError(
                f"{run} is in {language_name(run.language)}. Give the models that language first."
            )
        make_current(run.project, run)


def remove_run(run: Run) -> None:
    """Its entries stay, and so does every judgment of them."""
    project, row = run.project, Run.objects.filter(pk=run.pk)
    with changing(project):
        row.update(status=Run.Status.CANCELLED)  # nothing shows its results, or adds to them
        if project.current_run_id == run.pk:
            others = project.runs.with_lexicon().filter(kind=Run.Kind.LEXICON, language="")
            make_current(project, others.first())
    discard_results(project, row)
    row.delete()


def discard_results(project: Project, runs: QuerySet[Run]) -> None:
    """In turns."""
    for table in (Parse, FoundWord, Proposal, ProposedSense, ProposedForm, Run.seen.through):
        in_turns(project, table._default_manager.filter(run__in=runs), bulk.delete_alone)


def make_current(project: Project, run: Run | None) -> None:
    """Rank the lexicon by this run."""
    with changing(project):
        project.current_run = run
        project.save(update_fields=["current_run"])
        follow_up(project, "adopt run")


def adopt_current_run(project: Project) -> None:
    rank_project(project, counts := Counts(project))
    adopt_grouping(project, project.current_run)
    if not counts.whole:
        recount_tokens(project, counts)
