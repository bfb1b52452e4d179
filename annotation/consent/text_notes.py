"""Knowing a withdrawn or erased text in an earlier backup. Its file's name alone does not tell."""

import heapq
from collections.abc import Iterable

from lexicon_app.models import Corpus
from lexicon_app.storage.consent_notes import Action, Note, mark
from lexicon_app.texts.matching import digest_of

_SAMPLE = 32  # sentences


def mark_of_text(corpus: Corpus, action: Action) -> str:
    return mark(corpus.project, "text", f"{corpus.pk}/{corpus.name}", action)


def likeness(corpus: Corpus) -> str:
    """For its note: the project's other texts, and the digests of a few of its sentences."""
    others = corpus.project.corpora.exclude(pk=corpus.pk).values_list("pk", flat=True)
    return f"{' '.join(map(str, others))}|{' '.join(heapq.nsmallest(_SAMPLE, _digests(corpus)))}"


def noted_of_text(corpus: Corpus, notes: Iterable[Note]) -> set[str]:
    """The actions on it, or on a copy that was added after it had been removed."""
    actions, digests = set(), None
    for note in notes:
        others, bar, sample = note.content.partition("|")
        if note.mark in (mark_of_text(corpus, "erased"), mark_of_text(corpus, "withdrawn")):
            actions.add(note.action)
        elif bar and sample and str(corpus.pk) not in others.split():
            digests = digests or _digests(corpus)
            if 2 * len(digests.intersection(sample.split())) >= len(sample.split()):
                actions.add(note.action)
    return actions


def _digests(corpus: Corpus) -> set[str]:
    salt = f"{corpus.project.pk} {corpus.project.uuid}"
    texts = corpus.utterances.order_by().values_list("transcription", flat=True)
    return {digest_of(text, salt) for text in texts}
