"""Deleting a text, a recorded voice or a judge for good."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet

from annotation.consent.copies import waiting_copies
from annotation.consent.corrections import adopted_corrections, private_corrections
from annotation.consent.withdrawing import withdraw_judge, withdraw_text, withdraw_voice
from annotation.models import Judgment, Speaker, SpokenWord
from lexicon_app.lexicon.forgetting import forget_deleted_entries
from lexicon_app.lexicon.glossed_lexemes import forget_glossed_words
from lexicon_app.lexicon.summaries import sum_up_entries
from lexicon_app.models import Alteration, Attestation, Corpus, Entry, Project, Utterance
from lexicon_app.storage import bulk, erasure, files
from lexicon_app.texts.editing import remove_corpus
from lexicon_app.texts.imports import recount
from lexicon_app.texts.recordings import erase_recordings
from lexicon_app.texts.uploads import discard_uploads


@transaction.atomic
def erase_text(project: Project, corpus: Corpus) -> None:
    withdraw_text(project, corpus, withdrawn=True)
    erase_recordings(project, corpus.utterances.all())
    discard_uploads(waiting_copies(project, corpus.utterances.all()))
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
    discard_uploads(waiting_copies(project, utterances, voice=name))
    bulk.delete(utterances)
    forget_glossed_words(project)
    for corpus in corpora:
        corpus.file = corpus.translations_file = ""
        corpus.skipped, corpus.doubts, corpus.mapping = [], [], {}  # tiers are often named for voices
        corpus.save()
        recount(corpus)
    Attestation.objects.filter(entry__project=project, voice=name).delete()
    project.named_voices.filter(name=name).delete()
    # The name stays withdrawn, so that uploading the same file again does not bring the voice back.
    _erase_unattested(project)
    _finish(stored)


@transaction.atomic
def erase_judge(project: Project, speaker: Speaker, *, adopted_too: bool = False) -> None:
    """With `adopted_too`, their `adopted_corrections` go as well, and others' verdicts on those."""
    withdraw_judge(project, speaker, withdrawn=True)
    adopted = list(adopted_corrections(speaker)) if adopted_too else []
    stored = list(speaker.spoken_words.values_list("file", flat=True))
    suggested = list(speaker.judgments.exclude(correction=None).values_list("correction", flat=True))
    private_corrections(speaker).update(corrects=None)  # so that nothing brings them back
    speaker.judgments.all().delete()
    _leave_empty_place(speaker)
    stored += _erase_corrections(project, adopted)
    theirs = project.entries.filter(Q(held=False) | Q(withdrawn=True), pk__in=suggested, suggestions=None)
    _delete_unused(project, theirs.filter(proposals=None, proposed_forms=None))
    _finish(stored)


def _leave_empty_place(speaker: Speaker) -> None:
    """So that their number and account are not enrolled again, and a phone learns to drop what it holds."""
    Speaker.objects.filter(pk=speaker.pk).delete()
    speaker.project.speakers.create(
        uuid=speaker.uuid,
        number=speaker.number,
        user_id=speaker.user_id,
        name=f"Erased judge {speaker.number}",
        withdrawn=True,
        erased=True,
    )


def _erase_corrections(project: Project, corrections: list[Entry]) -> list[str]:
    """Returns the files of their recorded words."""
    words = SpokenWord.objects.filter(entry__in=corrections)
    stored = list(words.values_list("file", flat=True))
    for work in (
        words,
        Judgment.objects.filter(entry__in=corrections),
        Alteration.objects.filter(entry__in=corrections),
    ):
        work.delete()
    for entry in corrections:
        entry.refresh_from_db()
        entry.corrections.update(corrects=entry.corrects_id)
        entry.replaces.update(replaced_by=None)
    entries = project.entries.filter(pk__in=[entry.pk for entry in corrections])
    entries.update(corrects=None, withdrawn=True)
    sum_up_entries(project, [entry.pk for entry in corrections])
    _delete_unused(project, entries)
    return stored


def _erase_unattested(project: Project) -> None:
    """Of the withdrawn entries, those that nothing is left to bring back."""
    _delete_unused(project, project.entries.filter(withdrawn=True, attestations=None, corrects=None))


def _delete_unused(project: Project, entries: QuerySet[Entry]) -> None:
    """An entry that a judgment or a linguist's work hangs on stays, hidden."""
    unused = entries.filter(judgments=None, corrections=None, replaces=None, alterations=None, spoken=None)
    if unused.exists():
        erasure.purge(unused)
        forget_deleted_entries(project)


def _finish(stored: Iterable[str | None]) -> None:
    transaction.on_commit(lambda: files.release(stored))
    erasure.leave_no_trace()
