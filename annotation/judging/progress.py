"""How far each speaker has got, and the time that they gave."""

from typing import Any, NamedTuple

from django.db.models import Count, DateField, Sum
from django.db.models.functions import Cast

from annotation.models import Judgment, Session, Speaker, is_standing
from lexicon_app.models import Entry, Project


class Progress(NamedTuple):
    speaker: Speaker
    cards: int
    answered: int
    late: int
    seconds: float


def session_progress(session: Session) -> list[Progress]:
    # Looked up once: to join a session to its entries, PostgreSQL reads the whole lexicon.
    entries = Entry.objects.filter(pk__in=session.cards.values("entry"))
    gone = dict(entries.exclude(replaced_by=None, withdrawn=False).values_list("pk", "withdrawn"))
    cards = session.cards.filter(taken_back=False).exclude(entry__in=list(gone))
    dealt = dict(cards.values_list("speaker").annotate(Count("id")))
    judgments = session.judgments.exclude(entry__in=[id for id, withdrawn in gone.items() if withdrawn])
    answers = judgments.standing().values_list("speaker")
    answered = dict(answers.annotate(Count("id")))
    # A corrected card is asked no more, and so counts only for those who had answered it.
    corrected = dict(answers.filter(entry__in=list(gone)).annotate(Count("id")))
    late = dict(answers.filter(late=True).annotate(Count("id")))
    seconds = dict(judgments.values_list("speaker").annotate(Sum("seconds")))
    return [
        Progress(
            speaker,
            cards=dealt.get(id, 0) + dealt.get(None, 0) + corrected.get(id, 0),
            answered=answered.get(id, 0),
            late=late.get(id, 0),
            seconds=seconds.get(id, 0),
        )
        for id, speaker in session.project.speakers.filter(withdrawn=False).in_bulk().items()
        if id in dealt or id in seconds or (None in dealt and not session.closed)
    ]


def time_log(project: Project, speaker: Speaker | None = None) -> list[dict[str, Any]]:
    """A row for each speaker, day (UTC) and session, newest first. A replaced answer adds only its time."""
    judgments = Judgment.objects.filter(speaker__project=project, speaker__withdrawn=False)
    days = (judgments.filter(speaker=speaker) if speaker else judgments).annotate(
        day=Cast("given", DateField())
    )
    totals = days.values("speaker", "day", "session", "session__name").annotate(
        answers=Count("id", filter=is_standing()), time=Sum("seconds")
    )
    return [dict(row) for row in totals.order_by("-day", "-session", "speaker")]
