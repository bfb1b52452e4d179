"""The cards that a speaker has still to judge. Nothing here may tell of a rank, a score or a verdict."""

from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from annotation.models import Card, Judgment, JudgmentQuerySet, Speaker, SpokenWord, Verdict
from lexicon_app.lexicon.concordance import Example, examples
from lexicon_app.models import Entry

EXAMPLES = 3
HAND = 20  # cards a request


class Face(NamedTuple):
    card: Card
    entry: Any  # an Entry with its spelling
    examples: list[Example]
    spoken: bool
    sequence: int  # the highest that the speaker has used on this card


def dealt_cards(speaker: Speaker) -> QuerySet[Card]:
    """All that the speaker's phone may hold, since Undo reaches back into a session that has closed."""
    return Card.objects.dealt_to(speaker).filter(entry__withdrawn=False, entry__merged_into=None)


def open_cards(speaker: Speaker) -> QuerySet[Card]:
    """Those of open sessions, and any whose answer the speaker took back after its session had closed."""
    late_undos: Any = speaker.judgments.filter(verdict=Verdict.UNDO, late=True).with_replaced()
    undone = late_undos.filter(replaced=False)
    sessions = speaker.project.sessions.filter(Q(closed=None) | Q(pk__in=undone.values("session")))
    taken_back = undone.filter(entry=OuterRef("entry"), session=OuterRef("session"))
    return dealt_cards(speaker).filter(Q(session__closed=None) | Exists(taken_back), session__in=sessions)


def unanswered(speaker: Speaker) -> QuerySet[Card]:
    return open_cards(speaker).filter(~Exists(_answers(speaker).standing())).order_by("id")


def next_cards(speaker: Speaker, after: int = 0) -> list[Face]:
    return _faces(speaker, unanswered(speaker).filter(pk__gt=after))


def same_cards(speaker: Speaker, ids: list[int]) -> list[Face]:
    """As they read now, without those that have been withdrawn."""
    return _faces(speaker, dealt_cards(speaker).filter(pk__in=ids).order_by("id")) if ids else []


def _faces(speaker: Speaker, wanted: QuerySet[Card]) -> list[Face]:
    last = Subquery(_answers(speaker).order_by("-sequence").values("sequence")[:1])
    cards = list(wanted.annotate(sequence=last)[:HAND])
    entries = Entry.objects.with_spelling().in_bulk([card.entry_id for card in cards])
    sentences = examples(speaker.project, list(entries.values()), EXAMPLES)
    words = SpokenWord.objects.filter(entry__in=list(entries), speaker__withdrawn=False)
    spoken = set(words.values_list("entry", flat=True))
    return [
        Face(card, entries[id], sentences[id], id in spoken, card.sequence or 0)
        for card in cards
        for id in [card.entry_id]
    ]


def _answers(speaker: Speaker) -> JudgmentQuerySet:
    return Judgment.objects.filter(speaker=speaker, entry=OuterRef("entry"), session=OuterRef("session"))
