"""The cards that a speaker has still to judge. Nothing here may tell of a rank, a score or a verdict."""

from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from annotation.models import Card, Judgment, JudgmentQuerySet, Speaker, SpokenWord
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


def open_cards(speaker: Speaker) -> QuerySet[Card]:
    sessions = speaker.project.sessions.filter(closed=None)
    return Card.objects.dealt_to(speaker).filter(
        session__in=sessions, entry__withdrawn=False, entry__merged_into=None
    )


def unanswered(speaker: Speaker) -> QuerySet[Card]:
    return open_cards(speaker).filter(~Exists(_answers(speaker).standing())).order_by("id")


def next_cards(speaker: Speaker, after: int = 0) -> list[Face]:
    last = Subquery(_answers(speaker).order_by("-sequence").values("sequence")[:1])
    cards = list(unanswered(speaker).filter(pk__gt=after).annotate(sequence=last)[:HAND])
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
