"""Changes to texts that are already in a project. None touches an entry or a judgment."""

from collections.abc import Iterable, Mapping, Sequence

from django.db import transaction

from induction.remarks import MASK
from induction.transcription import Transcriber
from lexicon_app.errors import UserError
from lexicon_app.formats.documents import Record
from lexicon_app.formats.source import clean
from lexicon_app.models import Attestation, Corpus, Project, Utterance
from lexicon_app.models.corpora import UtteranceQuerySet
from lexicon_app.projects.follow_ups import changing, follow_up
from lexicon_app.signals import analyses_removed, evidence_changed, removing_withdrawn_text
from lexicon_app.storage import bulk, files
from lexicon_app.storage.search import matching, search_key
from lexicon_app.storage.turns import in_turns, turn
from lexicon_app.texts.analyses import carry_analyses
from lexicon_app.texts.hand_cuts import carry_cuts
from lexicon_app.texts.imports import recount, reread
from lexicon_app.texts.recordings import remember_speakers
from lexicon_app.texts.revisions import (
    forget_analyses,
    forget_links,
    forget_other_analyses,
    replaced_wordings,
)
from lexicon_app.texts.transcribers import Transcribers
from lexicon_app.texts.translation_language import by_own_tags
from lexicon_app.texts.voices import remember_voices


def remove_corpus(corpus: Corpus) -> None:
    with changing(corpus.project):
        corpus.refresh_from_db()
        voices = corpus.utterances.order_by().values_list("speaker", flat=True)
        remember_voices(corpus.project, voices.distinct())
        follow_up(corpus.project, "remove text", corpus.name)
        evidence_changed.send(Corpus, project=corpus.project)
        follow_up(corpus.project, "recount words")


def finish_removing(project: Project, name: str) -> None:
    if not (corpus := project.corpora.filter(name=name).first()):
        return
    if corpus.withdrawn:
        removing_withdrawn_text.send(Corpus, corpus=corpus)
    remember_speakers(project, corpus.utterances.all())
    in_turns(project, corpus.utterances.all(), bulk.delete)
    analyses_removed.send(Corpus, project=project)
    attestations = Attestation.objects.filter(corpus=corpus)
    in_turns(project, attestations if corpus.withdrawn else attestations.filter(voice=""), bulk.delete_alone)
    # The others stay, for a voice that is withdrawn later.
    in_turns(project, attestations, lambda rows: rows.update(corpus=None))
    with turn(project):
        corpus.refresh_from_db()
        stored = [corpus.file.name, corpus.translations_file.name]
        corpus.recordings.update(set_aside=True, withdrawn=corpus.withdrawn)
        corpus.delete()
        project.mark_changed()
        transaction.on_commit(lambda: files.release(stored))


def set_reading(corpus: Corpus, **choices: object) -> None:
    """`choices` are those of `detect_reading`."""
    with changing(corpus.project):
        corpus.refresh_from_db()
        corpus.chosen_reading |= choices
        reread(corpus)


@transaction.atomic
def correct_utterance(
    utterance: Utterance,
    *,
    transcription: str | None = None,
    translation: str | None = None,
    other_translations: Mapping[str, str] | None = None,
) -> None:
    """Of the `other_translations`, only the languages that are given change."""
    corpus = utterance.corpus
    corpus.project.lock()
    utterance.refresh_from_db()
    others = by_own_tags(corpus.project, other_translations or {})
    translation = others.pop(corpus.project.gloss_tag, translation)
    before = Record(utterance.transcription, utterance.translation, other_translations=utterance.others)
    after = before.worded(
        before.transcription if transcription is None else clean(transcription),
        before.translation if translation is None else clean(translation),
        utterance.others | {tag: clean(text) for tag, text in others.items()},
    )
    if after[0] != before[0] and not _has_phonemes(corpus, after[0]):
        raise UserError("The transcription needs at least one phoneme.")
    if after == before:
        return
    uploaded = utterance.uploaded_as or before.wording
    utterance.uploaded_as = None if uploaded == after.wording else uploaded
    replaced = replaced_wordings(before, after)
    utterance.superseded = sorted(replaced.union(utterance.superseded or ())) or None
    utterance.transcription, utterance.translation = after[:2]
    utterance.other_translations = after.other_translations or None
    utterance.search_key = search_key(*after[:2])
    utterance.save()
    corpus.project.add_languages(after.other_translations)
    forget_other_analyses(utterance.pk, before, after)
    if after[1] != before[1]:
        forget_links([utterance.pk])
    if after[0] != before[0]:
        forget_analyses([utterance.pk])
        carry_cuts(utterance.pk, before[0], after[0])
        carry_analyses(utterance.pk, before[0], after[0])
    if bool(after[1]) != bool(before[1]):
        recount(corpus)
    corpus.project.mark_changed()
    utterance.refresh_from_db()


def _has_phonemes(corpus: Corpus, text: str) -> bool:
    """Or a remark in their place, such as [unclear]."""
    transcriber = Transcribers(corpus.project)[corpus.pk]
    return bool(transcriber.phonemes(text)) or MASK in transcriber.reading.plain(text)


@transaction.atomic
def set_cuts(utterance: Utterance, cuts: Iterable[int] | None) -> None:
    """`cuts` are the positions of the phonemes that begin a word. None leaves them to the model again."""
    offsets = locked(utterance).offsets(utterance.transcription, utterance.hand_cuts)
    wanted = sorted(set(cuts or ()) - {0})
    if not set(wanted) <= set(range(len(offsets))):
        raise UserError(f"A cut must lie between two of the sentence's {len(offsets)} phonemes.")
    store_cuts(utterance, None if cuts is None else [offsets[cut] for cut in wanted])


@transaction.atomic
def set_words(utterance: Utterance, words: Sequence[str] | None) -> None:
    """They have to spell the sentence."""
    transcriber = locked(utterance)
    store_cuts(utterance, None if words is None else transcriber.hand_cuts(utterance.transcription, words))


def locked(utterance: Utterance) -> Transcriber:
    """Inside a transaction: brings it up to date, and tells how it is read."""
    project = utterance.corpus.project
    project.lock()
    utterance.refresh_from_db()
    return Transcribers(project)[utterance.corpus_id]


def store_cuts(utterance: Utterance, offsets: list[int] | None) -> None:
    """With the utterance `locked`."""
    utterance.hand_cuts, utterance.cuts_outdated = offsets, False
    utterance.save(update_fields=["hand_cuts", "cuts_outdated"])
    utterance.corpus.project.mark_changed()


def search_utterances(corpus: Corpus, q: str = "", exact: bool = False) -> UtteranceQuerySet:
    utterances = Utterance.objects.visible(corpus.project).filter(corpus=corpus)
    return (
        utterances.filter(
            matching(q, Utterance, exact_in=("transcription", "translation") if exact else None)
        )
        if q
        else utterances
    )
