"""The cards that a speaker has still to judge. Nothing here may tell of a rank, a score or a verdict."""

from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from annotation.models import Card, Judgment, JudgmentQuerySet, Speaker, Verdict
from annotation.speakers.spoken_words import spoken_forms
from lexicon_app.lexicon.articles import meanings, spellings_of
from lexicon_app.lexicon.concordance import Example, examples, sense_examples
from lexicon_app.lexicon.other_meanings import Others
from lexicon_app.models import Entry, Sense

EXAMPLES = 3
OTHER_FORMS = 6
HAND = 20  # cards a request


class Face(NamedTuple):
    card: Card
    entry: Any  # an Entry with its spelling
    other_forms: list[str]  # of its sense, as the speaker reads them
    examples: list[Example]
    spoken: bool
    sequence: int  # the highest that the speaker has used on this card
    others: Others  # its sense's glosses in further languages


def dealt_cards(speaker: Speaker) -> QuerySet[Card]:
    """All that the speaker's phone may hold, since Undo reaches back into a session that has closed."""
    return Card.objects.dealt_to(speaker).filter(
        entry__withdrawn=False, entry__replaced_by=None, taken_back=False
    )


def open_cards(speaker: Speaker) -> QuerySet[Card]:
    """Those of open sessions, and any whose answer the speaker took back after its session had closed."""
    late_undos: Any = speaker.judgments.filter(verdict=Verdict.UNDO, late=True).with_replaced()
    undone = late_undos.filter(replaced=False)
    sessions = speaker.project.sessions.filter(Q(closed=None) | Q(pk__in=undone.values("session")))
    taken_back = undone.filter(entry=OuterRef("entry"), session=OuterRef("session"))
    return dealt_cards(speaker).filter(Q(session__closed=None) | Exists(taken_back), session__in=sessions)


def unanswered(speaker: Speaker) -> QuerySet[Card]:
    return open_cards(speaker).filter(~Exists(_answers(speaker).standing())).order_by("id")


def totals(speaker: Speaker, first_hand: list[Face], session: int = 0) -> dict[str, int]:
    """How many open cards there are in `total`, and how many are `left`.

    The hand counts as it was dealt, since the phone's last verdict may have landed meanwhile.
    """
    ids = [face.card.pk for face in first_hand]
    later = Q(~Exists(_answers(speaker).standing()), pk__gt=max(ids, default=0))
    left = Count("id", filter=later | Q(pk__in=ids))
    return _within(open_cards(speaker), session).aggregate(total=Count("id"), left=left)


def next_cards(speaker: Speaker, after: int = 0, session: int = 0) -> list[Face]:
    return _faces(speaker, _within(unanswered(speaker), session).filter(pk__gt=after))


def same_cards(speaker: Speaker, ids: list[int]) -> list[Face]:
    """As they read now, without those that have been withdrawn."""
    return _faces(speaker, dealt_cards(speaker).filter(pk__in=ids).order_by("id")) if ids else []


def _within(cards: QuerySet[Card], session: int) -> QuerySet[Card]:
    return cards.filter(session=session) if session else cards


def _faces(speaker: Speaker, wanted: QuerySet[Card]) -> list[Face]:
    last = Subquery(_answers(speaker).order_by("-sequence").values("sequence")[:1])
    cards = list(wanted.annotate(sequence=last).select_related("session")[:HAND])
    project = speaker.project
    entries = Entry.objects.with_spelling().in_bulk([card.entry_id for card in cards])
    asked = {entries[card.entry_id] for card in cards if card.session.of_senses}
    senses = Sense.objects.filter(pk__in=[entry.sense_id or 0 for entry in asked], face__in=asked)
    by_face = {meaning.face.pk: meaning for meaning in meanings(project, list(senses))}
    of_senses = sense_examples(project, list(by_face.values()), EXAMPLES)
    bare = {
        entries[card.entry_id] for card in cards if not (card.session.of_senses and card.entry_id in by_face)
    }
    of_pairs = examples(project, list(bare), EXAMPLES)
    spellings = spellings_of(project, {form for meaning in by_face.values() for form, _ in meaning.forms})
    spoken = spoken_forms(project, {entry.form for entry in entries.values()})

    def face(card: Any) -> Face:
        entry: Any = entries[card.entry_id]
        meaning = by_face.get(entry.pk) if card.session.of_senses else None
        others = [form for form, _ in meaning.forms if form != entry.form][:OTHER_FORMS] if meaning else []
        spelt = [spellings[form].text if entry.spelling and form in spellings else form for form in others]
        shown = of_senses[meaning.sense.pk] if meaning else of_pairs[entry.pk]
        return Face(
            card,
            entry,
            spelt,
            shown,
            entry.form in spoken,
            card.sequence or 0,
            meaning.others if meaning else {},
        )

    return list(map(face, cards))


def _answers(speaker: Speaker) -> JudgmentQuerySet:
    return Judgment.objects.filter(speaker=speaker, entry=OuterRef("entry"), session=OuterRef("session"))
