"""Deleting a text, a recorded voice or a judge for good."""

from collections.abc import Iterable

from django.db import connection, transaction
from django.db.models import QuerySet

from annotation.models import Speaker
from annotation.withdrawing import parse_numbers, withdraw_judge, withdraw_text, withdraw_voice
from lexicon_app import files
from lexicon_app.corpora import remove_corpus
from lexicon_app.imports import recount
from lexicon_app.models import Corpus, Entry, Parse, Project, Proposal, Utterance
from lexicon_app.recordings import erase_recordings

_BATCH = 5000  # well under SQLite's limit on parameters


@transaction.atomic
def erase_text(project: Project, corpus: Corpus) -> None:
    withdraw_text(project, corpus, withdrawn=True)
    erase_recordings(project, corpus.utterances.all())
    remove_corpus(corpus)
    _erase_unattested(project)
    _finish([])


@transaction.atomic
def erase_voice(project: Project, name: str) -> None:
    """The uploaded files go too, since they hold the voice's sentences. The texts' other sentences stay."""
    withdraw_voice(project, name, withdrawn=True)
    utterances = Utterance.objects.filter(corpus__project=project, speaker=name)
    corpora = list(project.corpora.filter(pk__in=utterances.values("corpus")))
    stored = [file.name for corpus in corpora for file in (corpus.file, corpus.translations_file)]
    erase_recordings(project, utterances)
    Parse.objects.filter(utterance__in=utterances).delete()
    utterances.only("id").delete()
    for corpus in corpora:
        corpus.file = corpus.translations_file = ""
        corpus.skipped = []
        corpus.save()
        recount(corpus)
    project.named_voices.filter(name=name).delete()
    # The name stays withdrawn, so that uploading the same file again does not bring the voice back.
    _erase_unattested(project)
    _finish(stored)


@transaction.atomic
def erase_judge(project: Project, speaker: Speaker) -> None:
    withdraw_judge(project, speaker, withdrawn=True)
    stored = list(speaker.spoken_words.values_list("file", flat=True))
    suggested = list(speaker.judgments.exclude(correction=None).values_list("correction", flat=True))
    speaker.judgments.all().delete()
    Speaker.objects.filter(pk=speaker.pk).delete()
    _delete_unused(
        project, project.entries.filter(pk__in=suggested, by_hand=False, proposals=None, suggestions=None)
    )
    _finish(stored)


def _erase_unattested(project: Project) -> None:
    """Of the withdrawn entries, those whose every sentence is now gone."""
    proposals = Proposal.objects.filter(entry__project=project, entry__withdrawn=True)
    numbers = {
        run: parse_numbers(Parse.objects.filter(run=run))
        for run in set(proposals.values_list("run", flat=True))
    }
    rows = list(proposals.values_list("entry", "run", "occurrences"))
    attested = {entry for entry, run, found in rows if not numbers[run].isdisjoint(found.split())}
    unattested = sorted({entry for entry, _, _ in rows} - attested)
    for start in range(0, len(unattested), _BATCH):
        _delete_unused(project, project.entries.filter(pk__in=unattested[start : start + _BATCH]))


def _delete_unused(project: Project, entries: QuerySet[Entry]) -> None:
    """An entry that a judgment or a linguist's work hangs on stays, hidden."""
    unused = entries.filter(judgments=None, corrections=None, merged=None, changes=None, spoken=None)
    forms = list(unused.values_list("form", flat=True))
    unused.delete()
    spellings = project.spellings.filter(form__in=forms, predicted=True)
    spellings.exclude(form__in=project.entries.values("form")).delete()


def _finish(stored: Iterable[str | None]) -> None:
    transaction.on_commit(lambda: files.release(stored))
    transaction.on_commit(_overwrite_free_space)


def _overwrite_free_space() -> None:
    """SQLite leaves deleted rows readable in its file and its log."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
