"""Hiding a text, a recorded voice or a judge everywhere, in a way that can be undone."""

from django.db import transaction
from django.db.models import QuerySet

from annotation.models import Speaker
from annotation.outcomes import refresh_corrections, refresh_statuses
from lexicon_app import bulk
from lexicon_app.models import Corpus, Entry, Parse, Project, Run
from lexicon_app.models.corpora import visible_in
from lexicon_app.runs import cancel_run


@transaction.atomic
def withdraw_text(project: Project, corpus: Corpus, *, withdrawn: bool) -> None:
    project.lock()
    project.corpora.filter(pk=corpus.pk).update(withdrawn=withdrawn)
    _follow_evidence(project)
    if withdrawn:
        _stop_runs(project)


@transaction.atomic
def withdraw_voice(project: Project, name: str, *, withdrawn: bool) -> None:
    project.lock()
    if withdrawn:
        project.withdrawn_voices.get_or_create(name=name)
    else:
        project.withdrawn_voices.filter(name=name).delete()
    _follow_evidence(project)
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


def _follow_evidence(project: Project) -> None:
    """Withdraw the entries that runs found only in withdrawn sentences, and bring back the others.

    Otherwise a name from a private story would stay in the lexicon. This is done in the withdrawal's own
    transaction, since a moment with the text hidden and its words still exported would be a leak.
    """
    shown, hidden = _attested(project)
    rows = list(project.entries.order_by("pk").values_list("pk", "withdrawn", "corrects", "known"))
    gone: set[int] = set()
    for id, withdrawn, corrects, known in rows:
        if id in shown or known:
            continue
        # A correction has the evidence of the entry that it corrects. With no evidence left, nothing changes.
        if id in hidden or (corrects in gone if corrects else withdrawn):
            gone.add(id)
    bulk.update(Entry, ["withdrawn"], [(id in gone, id) for id, was, *_ in rows if was != (id in gone)])
    project.mark_changed()


def _attested(project: Project) -> tuple[set[int], set[int]]:
    """The entries with an occurrence that is still shown, and those with one that is withdrawn."""
    from induction.occurrences import MOST  # loads numba, which most requests never need

    shown: set[int] = set()
    hidden: set[int] = set()
    for run in project.runs.with_lexicon():
        parses = run.parses.filter(visible_in(project, "utterance__"))
        visible = parse_numbers(parses)
        withdrawn = parse_numbers(run.parses.all()) - visible
        for entry, form, occurrences in run.proposals.values_list("entry", "entry__form", "occurrences"):
            numbers = occurrences.split()
            # A run lists only so many of a common word's sentences.
            cut_short = len(numbers) >= MOST
            if not visible.isdisjoint(numbers) or (
                cut_short and parses.filter(words__contains=form).exists()
            ):
                shown.add(entry)
            elif not withdrawn.isdisjoint(numbers):
                hidden.add(entry)
    return shown, hidden


def parse_numbers(parses: QuerySet[Parse]) -> set[str]:
    """As a proposal's occurrences write them."""
    return set(map(str, parses.values_list("number", flat=True)))
