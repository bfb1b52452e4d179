"""Deleting a text, a recorded voice or a judge for good."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q, QuerySet

from annotation.consent.copies import waiting_copies
from annotation.consent.corrections import (
    adopted_corrections,
    adopted_spellings,
    fall_back,
    private_corrections,
)
from annotation.consent.file_voices import Presence, VoiceFinder
from annotation.consent.text_notes import likeness, mark_of_text
from annotation.consent.typed_names import forget_judge, forget_voice, forget_voices_of
from annotation.consent.withdrawing import withdraw_judge, withdraw_text, withdraw_voice
from annotation.models import Judgment, Speaker, SpokenWord
from lexicon_app.formats.documents import Mapping
from lexicon_app.lexicon.forgetting import forget_guesses
from lexicon_app.lexicon.glossed_lexemes import refresh_glossed
from lexicon_app.lexicon.history import erase_spelling
from lexicon_app.lexicon.summaries import sum_up_entries
from lexicon_app.models import Alteration, Attestation, Corpus, Entry, Project, Utterance
from lexicon_app.projects.follow_ups import changing, follow_up
from lexicon_app.storage import bulk, erasure, files
from lexicon_app.storage.consent_notes import Action, mark, note
from lexicon_app.storage.turns import in_turns, turn
from lexicon_app.texts.editing import finish_removing
from lexicon_app.texts.imports import recount
from lexicon_app.texts.list_examples import drop_examples
from lexicon_app.texts.recordings import erase_recordings, left_by_voice, remove_recordings
from lexicon_app.texts.uploads import discard_uploads
from lexicon_app.texts.withdrawn_speech import remember_erased


def erase_text(project: Project, corpus: Corpus) -> None:
    with _erasing(project, f"{mark_of_text(corpus, 'erased')} {likeness(corpus)}"):
        corpus.refresh_from_db()
        withdraw_text(project, corpus, withdrawn=True)
        follow_up(project, "erase text", corpus.name)


def finish_erasing_text(project: Project, name: str) -> None:
    erase_recordings(project, Utterance.objects.filter(corpus__project=project, corpus__name=name))
    remove_recordings(project.recordings.filter(corpus__name=name))  # those of sentences that it once had
    drop_examples(project)
    forget_voices_of(project, name)
    finish_removing(project, name)
    _erase_unattested(project)


def erase_voice(project: Project, name: str) -> None:
    """The name stays withdrawn, so that uploading the same file again does not bring the voice back."""
    with _erasing(project, mark(project, "voice", name, "erased")):
        withdraw_voice(project, name, withdrawn=True)
        follow_up(project, "erase voice", name)


def finish_erasing_voice(project: Project, name: str) -> None:
    """The uploaded files go too, since they hold the voice's sentences. The texts' other sentences stay."""
    utterances = Utterance.objects.filter(corpus__project=project, speaker=name)
    erase_recordings(project, utterances)
    remove_recordings(left_by_voice(project).get(name, []))
    drop_examples(project)
    remember_erased(project, name)
    forget_voice(project, name)
    finder = VoiceFinder(project, name)
    discard_uploads(waiting_copies(project, utterances, voice=finder))
    for corpus in project.corpora.defer("skipped"):
        if utterances.filter(corpus=corpus).exists() or _erase_unread(corpus, finder):
            _drop_files(project, corpus)
    in_turns(project, utterances, bulk.delete)
    for corpus in project.corpora.defer("skipped"):
        recount(corpus)
    refresh_glossed(project)
    in_turns(project, Attestation.objects.filter(entry__project=project, voice=name), bulk.delete_alone)
    project.named_voices.filter(name=name).delete()
    _erase_unattested(project)
    project.mark_changed()


def _erase_unread(corpus: Corpus, finder: VoiceFinder) -> bool:
    """Whether the file has the voice, though its text does not. The recordings that have it go."""
    if not corpus.file.name:
        return False
    presence = finder.presence(corpus.name, corpus.file.name, Mapping(**corpus.mapping))
    if presence == Presence.SPEAKING:
        erase_recordings(corpus.project, corpus.utterances.all())
    return bool(presence)


def _drop_files(project: Project, corpus: Corpus) -> None:
    """And what was noted about them, since tiers are often named for voices."""
    stored = [corpus.file.name, corpus.translations_file.name]
    with turn(project):
        project.corpora.filter(pk=corpus.pk).update(
            file="", translations_file="", skipped=[], doubts=[], mapping={}
        )
        transaction.on_commit(lambda: files.release(stored))


def erase_judge(project: Project, speaker: Speaker, *, adopted_too: bool = False) -> None:
    """With `adopted_too`, the corrections and spellings that others took up go too, with verdicts on them."""
    withdraw_judge(project, speaker, withdrawn=True)
    action: Action = "erased-with-corrections" if adopted_too else "erased"
    with _erasing(project, mark(project, "judge", speaker.uuid, action)):
        _erase_judge(project, speaker, adopted_too)


def _erase_judge(project: Project, speaker: Speaker, adopted_too: bool) -> None:
    adopted = list(adopted_corrections(speaker)) if adopted_too else []
    for spelling in adopted_spellings(speaker) if adopted_too else []:
        erase_spelling(spelling)
    stored = list(speaker.spoken_words.values_list("file", flat=True))
    suggested = list(speaker.judgments.exclude(correction=None).values_list("correction", flat=True))
    Alteration.objects.filter(entry__in=private_corrections(speaker)).delete()  # of their forms' spellings
    private_corrections(speaker).update(corrects=None)  # so that nothing brings them back
    speaker.judgments.all().delete()
    if not speaker.erased:
        forget_judge(speaker)
    _leave_empty_place(speaker)
    stored += _erase_corrections(project, adopted)
    theirs = project.entries.filter(Q(held=False) | Q(withdrawn=True), pk__in=suggested, suggestions=None)
    _delete_unused(project, theirs.filter(proposals=None, proposed_forms=None))
    transaction.on_commit(lambda: files.release(stored))


def _leave_empty_place(speaker: Speaker) -> None:
    """So that their number and account are not enrolled again, and a phone learns to drop what it holds."""
    Speaker.objects.filter(pk=speaker.pk).delete()
    speaker.project.speakers.create(
        uuid=speaker.uuid,
        earlier_uuids=speaker.earlier_uuids,
        number=speaker.number,
        user_id=speaker.user_id,
        name=f"Erased judge {speaker.number}",
        withdrawn=True,
        erased=True,
    )


def _erase_corrections(project: Project, corrections: list[Entry]) -> list[str]:
    """Returns the files of the recorded words that go, which are those of forms that go."""
    staying = project.entries.exclude(pk__in=[entry.pk for entry in corrections]).order_by("withdrawn", "pk")
    for entry in corrections:
        if namesake := staying.filter(form=entry.form).first():
            SpokenWord.objects.filter(entry=entry).update(entry=namesake)
    forget_guesses(project, corrections)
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
    entries = project.entries.filter(pk__in=[entry.pk for entry in corrections])
    entries.update(corrects=None, withdrawn=True)
    sum_up_entries(project, [entry.pk for entry in corrections] + fall_back(project, entries))
    _delete_unused(project, entries)
    return stored


def _erase_unattested(project: Project) -> None:
    """Of the withdrawn entries, those that nothing is left to bring back."""
    entries = project.entries.filter(withdrawn=True, attestations=None, corrects=None)
    # One that a verdict held already has no alteration of its own, though a linguist worked on its sense.
    _delete_unused(project, entries.exclude(held=True, sense__lexeme__changes__isnull=False))


def _delete_unused(project: Project, entries: QuerySet[Entry]) -> None:
    """An entry that a judgment or a linguist's work hangs on stays, hidden."""
    unused = entries.filter(judgments=None, corrections=None, replaces=None, alterations=None, spoken=None)
    if unused.exists():
        with turn(project):
            follow_up(project, "forget entries")
        in_turns(project, unused, erasure.purge)


@contextmanager
def _erasing(project: Project, erased: str) -> Iterator[None]:
    """`erased` is the mark of its note, and then any content."""
    with changing(project):
        yield
        follow_up(project, "erase traces", erased)
    transaction.on_commit(erasure.finish)


def erase_traces(project: Project, erased: str = "") -> None:
    """Last of all, and so after any follow-ups that the earlier ones added."""
    with turn(project):
        if any(job != "erase traces" for job, _ in project.follow_ups):
            follow_up(project, "erase traces", erased)
        else:
            erasure.note_traces()
            if erased:
                # Only now, since a backup that lists it must be clear of it.
                erased, _, content = erased.partition(" ")
                note(project, erased, content=content)
