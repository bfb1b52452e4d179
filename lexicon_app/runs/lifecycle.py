"""Starting, stopping and choosing runs."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.db.models import Exists, Max, OuterRef

from induction.registry import DEFAULT_MODEL
from lexicon_app.errors import UserError
from lexicon_app.models import Project, Proposal, Run, Utterance
from lexicon_app.runs.workers.queue import notify

MOST_WAITING = 100
_COPIED = ("rank", "confidence", "frequency", "loan")
_COPY = """
    UPDATE lexicon_app_entry
    SET rank = p.rank, confidence = round(p.confidence * 100) / 100, frequency = p.frequency, loan = p.loan
    FROM lexicon_app_proposal AS p WHERE p.run_id = %s AND p.entry_id = lexicon_app_entry.id
"""


def start_run(
    project: Project,
    *,
    model: str = DEFAULT_MODEL,
    options: Mapping[str, object] | None = None,
    seed: int = 0,
) -> Run:
    from induction.pipeline import check_options  # loads numpy and numba, which most requests never need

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


def cancel_run(run: Run) -> None:
    Run.objects.filter(pk=run.pk, status__in=Run.ACTIVE).update(
        status=Run.Status.CANCELLED, seconds_left=None
    )
    run.refresh_from_db()


@transaction.atomic
def choose_run(run: Run) -> None:
    run.project.lock()
    if not run.project.runs.with_lexicon().filter(pk=run.pk).exists():
        raise UserError("Only a finished run has a lexicon to show.")
    make_current(run.project, run)


@transaction.atomic
def remove_run(run: Run) -> None:
    """Its entries stay, and so does every judgment of them."""
    project = run.project
    project.lock()
    if project.current_run_id == run.pk:
        earlier = project.runs.with_lexicon().filter(kind=Run.Kind.LEXICON).exclude(pk=run.pk)
        make_current(project, earlier.first())
    run.delete()


def make_current(project: Project, run: Run | None) -> None:
    """Rank the lexicon by this run. With the project locked."""
    proposed = Proposal.objects.filter(run=run.pk if run else 0, entry=OuterRef("pk"))
    project.entries.filter(~Exists(proposed), rank__isnull=False).update(**dict.fromkeys(_COPIED))
    if run:
        with connection.cursor() as cursor:
            cursor.execute(_COPY, [run.pk])
    project.current_run = run
    project.save(update_fields=["current_run"])
