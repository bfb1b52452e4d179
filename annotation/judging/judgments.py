"""Recording verdicts, and reading them back."""

import threading
import uuid
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.db import connection, transaction
from django.db.models import F, Max, Prefetch, QuerySet

from annotation.judging.corrections import correction_of
from annotation.judging.outcomes import refresh_corrections, refresh_statuses
from annotation.models import Card, Judgment, Session, Speaker, Verdict
from lexicon_app.errors import UserError
from lexicon_app.lexicon.entries import FormReader
from lexicon_app.models import Entry, Project

LONGEST_LOOK = 180  # seconds; a card left open for longer was a break
CATCH_ALL = "Posted through the API"
_QUEUE = threading.Lock()


def record_judgment(
    speaker: Speaker,
    *,
    entry: uuid.UUID,
    verdict: str,
    session: int | None = None,
    key: str = "",
    sequence: int | None = None,
    assistant: Any = None,
    any_entry: bool = False,
    seconds: float = 0,
    **details: Any,
) -> tuple[Judgment, bool]:
    """The judgment, and whether it is new. The entry must be on the speaker's cards, unless `any_entry`."""
    if speaker.withdrawn:
        raise UserError(f"{speaker} has withdrawn, so no verdict can be recorded.")
    key = key or uuid.uuid4().hex
    typed_form = details.get("corrected_form", "")
    read = FormReader(speaker.project, [typed_form]) if typed_form else None
    with _in_turn(), transaction.atomic():
        # One lock for the project: locking an entry and then its correction can deadlock on PostgreSQL.
        speaker.project.lock()
        if earlier := speaker.judgments.filter(key=key).first():
            if (earlier.entry.uuid, earlier.verdict) != (entry, verdict):
                raise UserError("This key was already used for a different verdict.")
            return earlier, False
        card = _card(speaker, entry, session, any_entry)
        typed_gloss = details.get("corrected_gloss", "")
        # A meaning that is typed on a card in two languages could be in either, so a linguist has to read it.
        unusable = verdict == Verdict.UNDO or (typed_gloss and details.get("shown_language"))
        correction = None if unusable else correction_of(card.entry, read, typed_form, typed_gloss)
        history = speaker.judgments.filter(entry=card.entry, session=card.session)
        before = history.aggregate(sequence=Max("sequence"), correction=Max("correction"))
        judgment = speaker.judgments.create(
            entry=card.entry,
            session=card.session,
            assistant=assistant,
            assisted=assistant is not None,
            key=key,
            sequence=(before["sequence"] or 0) + 1 if sequence is None else sequence,
            verdict=verdict,
            form=card.entry.form,
            gloss=card.entry.definition,
            correction=correction,
            seconds=min(seconds, LONGEST_LOOK),
            late=card.session.closed is not None,
            **details,
        )
        refresh_statuses(speaker.project, Entry.objects.filter(pk=card.entry_id))
        if correction or before["correction"]:
            refresh_corrections(speaker.project, Entry.objects.filter(pk__in=history.values("correction")))
    return judgment, True


def for_display(judgments: QuerySet[Judgment]) -> QuerySet[Judgment]:
    return judgments.select_related("speaker", "session", "assistant", "correction", "spoken_note").order_by(
        "id"
    )


def with_verdicts(project: Project) -> Prefetch:
    """Gives each entry its standing judgments, as `verdicts`."""
    return Prefetch("judgments", for_display(Judgment.objects.visible(project).standing()), "verdicts")


def _in_turn() -> AbstractContextManager[Any]:
    """SQLite's waiting writers sleep and try again, so in a crowd an unlucky one waits for many seconds."""
    return _QUEUE if connection.vendor == "sqlite" and not connection.in_atomic_block else nullcontext()


def _card(speaker: Speaker, entry_uuid: uuid.UUID, session: int | None, any_entry: bool) -> Card:
    """Without a session, the newest that has the entry, an open one if there is one."""
    entries = Entry.objects.filter(project=speaker.project_id, uuid=entry_uuid)
    cards = Card.objects.dealt_to(speaker).filter(entry__in=entries).select_related("entry", "session")
    if session is not None:
        cards = cards.filter(session=session)
    if card := cards.order_by(F("session__closed").desc(nulls_first=True), "-id").first():
        return card
    if not any_entry or session is not None:
        raise UserError("That entry is not on one of this speaker's cards in that session.")
    if not (entry := entries.first()):
        raise UserError("The project has no entry with that id.")
    return _deal_outside_sessions(speaker, entry)


def _deal_outside_sessions(speaker: Speaker, entry: Entry) -> Card:
    session, _ = Session.objects.get_or_create(
        project=speaker.project, catch_all=True, closed=None, defaults={"name": CATCH_ALL}
    )
    if not entry.cards.filter(session=session).exists():
        Session.objects.filter(pk=session.pk).update(size=F("size") + 1)
    return Card.objects.create(session=session, entry=entry, speaker=speaker)
