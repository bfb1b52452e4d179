"""Hiding a text, a recorded voice or a judge everywhere, in a way that can be undone."""

from django.db import transaction

from annotation.evidence import follow_evidence
from annotation.models import Speaker
from annotation.outcomes import refresh_corrections, refresh_statuses
from lexicon_app.models import Corpus, Project, Run
from lexicon_app.runs import cancel_run


@transaction.atomic
def withdraw_text(project: Project, corpus: Corpus, *, withdrawn: bool) -> None:
    project.lock()
    project.corpora.filter(pk=corpus.pk).update(withdrawn=withdrawn)
    follow_evidence(project)
    project.mark_changed()
    if withdrawn:
        _stop_runs(project)


@transaction.atomic
def withdraw_voice(project: Project, name: str, *, withdrawn: bool) -> None:
    project.lock()
    if withdrawn:
        project.withdrawn_voices.get_or_create(name=name)
    else:
        project.withdrawn_voices.filter(name=name).delete()
    follow_evidence(project)
    project.mark_changed()
    if withdrawn:
        _stop_runs(project)


@transaction.atomic
def withdraw_judge(project: Project, speaker: Speaker, *, withdrawn: bool) -> None:
    project.lock()
    speaker.withdrawn = withdrawn
    speaker.save(update_fields=["withdrawn"])
    refresh_statuses(project.entries.filter(pk__in=speaker.judgments.values("entry")))
    refresh_corrections(project.entries.filter(pk__in=speaker.judgments.values("correction")))
    project.mark_changed()


def name_voice(project: Project, name: str, *, named: bool) -> None:
    if named:
        project.named_voices.get_or_create(name=name)
    else:
        project.named_voices.filter(name=name).delete()


def _stop_runs(project: Project) -> None:
    """One that is under way has read the withdrawn sentences, and would publish their words."""
    for run in project.runs.filter(status=Run.Status.RUNNING):
        cancel_run(run)
