"""Hiding a text, a recorded voice or a judge everywhere, in a way that can be undone."""

from annotation.consent.evidence import follow_evidence, hide_private_corrections
from annotation.consent.text_notes import likeness, mark_of_text
from annotation.judging.outcomes import refresh_corrections, refresh_statuses
from annotation.models import Speaker
from lexicon_app.models import Corpus, Entry, Project, Run
from lexicon_app.projects.follow_ups import changing, follow_up
from lexicon_app.runs.lifecycle import cancel_run
from lexicon_app.storage.consent_notes import mark, note
from lexicon_app.storage.turns import batches, turn
from lexicon_app.texts.slips import forget_readings


def withdraw_text(project: Project, corpus: Corpus, *, withdrawn: bool) -> None:
    content = likeness(corpus) if withdrawn else ""
    with changing(project):
        project.corpora.filter(pk=corpus.pk).update(withdrawn=withdrawn)
        note(project, mark_of_text(corpus, "withdrawn"), holds=withdrawn, content=content)
        _sentences_changed(project, withdrawn)


def withdraw_voice(project: Project, name: str, *, withdrawn: bool) -> None:
    with changing(project):
        if withdrawn:
            project.withdrawn_voices.get_or_create(name=name)
        else:
            project.withdrawn_voices.filter(name=name).delete()
        note(project, mark(project, "voice", name, "withdrawn"), holds=withdrawn, content=name)
        _sentences_changed(project, withdrawn)


def withdraw_judge(project: Project, speaker: Speaker, *, withdrawn: bool) -> None:
    with changing(project):
        speaker.withdrawn = withdrawn
        speaker.save(update_fields=["withdrawn"])
        note(project, mark(project, "judge", speaker.uuid, "withdrawn"), holds=withdrawn)
        follow_up(project, "recount verdicts", str(speaker.number))


def recount_verdicts(project: Project, number: str) -> None:
    """Of the entries that this judge answered, now that they have withdrawn or come back."""
    for speaker in [each for each in project.speakers.all() if str(each.number) == number]:
        for column, refresh in [("entry", refresh_statuses), ("correction", refresh_corrections)]:
            for ids in batches(sorted(set(speaker.judgments.values_list(column, flat=True)) - {None})):
                with turn(project):
                    refresh(project, Entry.objects.filter(pk__in=ids))
        if speaker.withdrawn:
            hide_private_corrections(speaker)
        elif speaker.judgments.filter(correction__withdrawn=True).exists():
            follow_evidence(project)
    project.mark_changed()


def name_voice(project: Project, name: str, *, named: bool) -> None:
    if named:
        project.named_voices.get_or_create(name=name)
    else:
        project.named_voices.filter(name=name).delete()
    note(project, mark(project, "voice", name, "unnamed"), holds=not named)


def _sentences_changed(project: Project, withdrawn: bool) -> None:
    follow_up(project, "follow evidence")
    follow_up(project, "recount words")
    project.mark_changed()
    if withdrawn:
        forget_readings(project)
        # A run that is under way has read the sentences, and would publish their words.
        for run in project.runs.filter(status=Run.Status.RUNNING):
            cancel_run(run)
