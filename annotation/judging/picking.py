"""The open session that gathers what a linguist sends to speakers while sifting the lexicon."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef

from annotation.judging.sessions import LARGEST
from annotation.models import Card, Judgment, Session
from lexicon_app.errors import UserError
from lexicon_app.models import Entry, Project

NAME = "Sent from the lexicon"


@transaction.atomic
def add_picked(project: Project, entries: Sequence[Entry]) -> tuple[Session, list[int]]:
    """It is open to all. Returns the ids of the new cards too, in order."""
    project.lock()
    session = project.sessions.filter(picked=True, closed=None).first()
    session = session or project.sessions.create(name=NAME, picked=True, of_senses=True)
    dealt = dict(session.cards.values_list("entry", "taken_back"))
    new = [entry for entry in dict.fromkeys(entries) if dealt.get(entry.pk, True)]
    if session.size + len(new) > LARGEST:
        raise UserError(f"A session can have at most {LARGEST:,} entries. Close “{session}” first.")
    session.cards.filter(entry__in=new).delete()  # those that were taken back go to the deck's end
    cards = Card.objects.bulk_create(Card(session=session, entry=entry) for entry in new)
    _recount(session)
    return session, sorted(card.pk for card in cards)


@transaction.atomic
def take_back(session: Session, first: int, last: int) -> int:
    """The cards with ids in this range. Returns how many of them stay, because they have been answered."""
    session.project.lock()
    cards = session.cards.filter(pk__range=(first, last))
    cards.filter(~Exists(Judgment.objects.filter(session=session, entry=OuterRef("entry")))).update(
        taken_back=True
    )
    _recount(session)
    return cards.filter(taken_back=False).count()


def _recount(session: Session) -> None:
    Session.objects.filter(pk=session.pk).update(size=session.cards.filter(taken_back=False).count())
