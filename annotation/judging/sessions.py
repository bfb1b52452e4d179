"""Choosing entries, and dealing them to speakers."""

import random
from collections.abc import Iterable, Iterator, Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from annotation.models import Card, Session, Speaker
from lexicon_app.errors import UserError
from lexicon_app.models import Entry, Project
from lexicon_app.storage import bulk

SELECTIONS = {"top": "The best-ranked entries", "sample": "A sample across all ranks"}
DEFAULT_SIZE = 100
LARGEST = 5000


def choose_entries(
    project: Project, *, selection: str = "top", size: int = DEFAULT_SIZE, include_judged: bool = False
) -> list[Entry]:
    """Never known or settled entries; by default, none that is judged or in an open session either."""
    entries: QuerySet[Entry] = project.entries.listed().filter(known=False, settled=False)
    if not include_judged:
        entries = _unasked(entries)
    if selection == "top":
        return list(entries[:size])
    ids = list(entries.values_list("pk", flat=True))
    size = min(size, len(ids))
    # One from each of `size` equal bands of ranks.
    bands = (ids[band * len(ids) // size : (band + 1) * len(ids) // size] for band in range(size))
    return list(project.entries.in_bulk([random.choice(band) for band in bands]).values())


def _unasked(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Those that are neither judged nor in an open session."""
    dealt = Card.objects.filter(entry=OuterRef("pk"), session__closed=None, session__catch_all=False)
    return entries.filter(~Exists(dealt), status=Entry.Status.UNJUDGED)


def create_session(
    project: Project,
    *,
    entries: Iterable[Entry],
    name: str = "",
    speakers: Sequence[Speaker] = (),
    overlap: float | None = None,
    group: bool = False,
) -> Session:
    """A session on any entries, shuffled so that their order says nothing of rank or run.

    With no speakers it is open to all, also to those who join later. Without `overlap` everyone judges
    every entry; with it the entries are shared out, and that fraction of them goes to two speakers.
    """
    unique = {entry.pk: entry for entry in entries}
    speakers = list(dict.fromkeys(speakers))
    _check(project, list(unique.values()), speakers, overlap)
    cards = list(_deal(random.sample(list(unique), len(unique)), speakers, overlap))
    random.shuffle(cards)  # spreads those that are judged twice through the deck
    with transaction.atomic():
        name = name or f"Session {project.sessions.count() + 1}"
        session = project.sessions.create(name=name, group=group, size=len(unique))
        bulk.insert(Card, ["session", "entry", "speaker"], ((session.pk, *card) for card in cards))
    return session


@transaction.atomic
def close_session(session: Session) -> None:
    """For good: verdicts that arrive from now on are flagged late, which fixes the session's snapshot."""
    session.project.lock()
    Session.objects.filter(pk=session.pk, closed=None).update(closed=timezone.now())
    session.refresh_from_db()


def _check(project: Project, entries: list[Entry], speakers: list[Speaker], overlap: float | None) -> None:
    if not entries:
        raise UserError(
            "There are no entries to judge. Either no run has finished, or every entry is known, settled, "
            "judged or in an open session."
        )
    if len(entries) > LARGEST:
        raise UserError(f"A session can have at most {LARGEST:,} entries.")
    if {entry.project_id for entry in entries} | {speaker.project_id for speaker in speakers} != {project.pk}:
        raise UserError("A session takes only this project's entries and speakers.")
    if any(speaker.withdrawn for speaker in speakers):
        raise UserError("A speaker who has withdrawn cannot be in a session.")
    if overlap is not None and not speakers:
        raise UserError("Choose the speakers to share the entries between.")
    if overlap and len(speakers) < 2:
        raise UserError("Choose at least two speakers to have entries judged twice.")


def _deal(
    entries: list[int], speakers: list[Speaker], overlap: float | None
) -> Iterator[tuple[int, int | None]]:
    ids = [speaker.pk for speaker in speakers]
    if overlap is None:
        everyone: Sequence[int | None] = ids or [None]
        yield from ((entry, speaker) for entry in entries for speaker in everyone)
        return
    twice = round(overlap * len(entries))
    for place, entry in enumerate(entries):
        lap, first = divmod(place, len(ids))
        yield entry, ids[first]
        if place < twice:
            # The partner moves on each lap, so that every pair of speakers shares some entries.
            yield entry, ids[(first + 1 + lap % (len(ids) - 1)) % len(ids)]
