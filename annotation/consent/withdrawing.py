"""Hiding a text, a recorded voice or a judge everywhere, in a way that can be undone."""

from django.db import transaction

from annotation.consent.evidence import follow_evidence, hide_private_corrections, recount_words
from annotation.judging.outcomes import refresh_corrections, refresh_statuses
from annotation.models import Speaker
from lexicon_app.models import Corpus, Project, Run
from lexicon_app.runs.lifecycle import cancel_run
from lexicon_app.texts.slips import discard_waiting


@transaction.atomic
def withdraw_text(project: Project, corpus: Corpus, *, withdrawn: bool) -> None:
    project.lock()
    project.corpora.filter(pk=corpus.pk).update(withdrawn=withdrawn)
    _sentences_changed(project, withdrawn)


@transaction.atomic
def withdraw_voice(project: Project, name: str, *, withdrawn: bool) -> None:
    project.lock()
    if withdrawn:
        project.withdrawn_voices.get_or_create(name=name)
    else:
        project.withdrawn_voices.filter(name=name).delete()
    _sentences_changed(project, withdrawn)


@transaction.atomic
def withdraw_judge(project: Project, speaker: Speaker, *, withdrawn: bool) -> None:
    project.lock()
    speaker.withdrawn = withdrawn
    speaker.save(update_fields=["withdrawn"])
    refresh_statuses(project, project.entries.filter(pk__in=speaker.judgments.values("entry")))
    refresh_corrections(project, project.entries.filter(pk__in=speaker.judgments.values("correction")))
    if withdrawn:
        hide_private_corrections(speaker)
    elif speaker.judgments.filter(correction__withdrawn=True).exists():
        follow_evidence(project)
    project.mark_changed()


def name_voice(project: Project, name: str, *, named: bool) -> None:
    if named:
        project.named_voices.get_or_create(name=name)
    else:
        project.named_voices.filter(name=name).delete()


def _sentences_changed(project: Project, withdrawn: bool) -> None:
    follow_evidence(project)
    recount_words(project)
    project.mark_changed()
    if withdrawn:
        discard_waiting(project)  # their readings may come from those sentences
        # A run that is under way has read the sentences, and would publish their words.
        for run in project.runs.filter(status=Run.Status.RUNNING):
            cancel_run(run)
