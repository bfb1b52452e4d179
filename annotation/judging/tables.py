"""The logs of verdicts and of time as CSV. A speaker is named only if they chose to be."""

from django.db.models import Value
from django.db.models.functions import Coalesce, NullIf

from annotation.judging.progress import time_log
from annotation.models import Judgment, Session, Verdict
from annotation.speakers.public_names import without_names
from lexicon_app.formats.spreadsheet import write_csv
from lexicon_app.models import Project

_AS_STORED = (
    *("form", "gloss", "verdict", "reason", "real_word", "note", "corrected_form", "corrected_gloss"),
    *("seconds", "given", "late", "shown_language", "shown_gloss"),
)


def judgments_csv(project: Project, session: Session | None = None, *, at_closing: bool = False) -> bytes:
    """The whole log. `standing` marks the rows that were not undone or replaced."""
    names, hide = _public_names(project), without_names(project)
    judgments = Judgment.objects.visible(project).with_replaced(at_closing=at_closing).order_by("id")
    found = (judgments.filter(session=session) if session else judgments).values_list(
        "speaker",
        "assisted",
        "replaced",
        "verdict",
        "entry__uuid",
        "session__name",
        "session__group",
        *_AS_STORED,
        Coalesce(NullIf("entry__language", Value("")), Value(project.gloss_tag)),
    )
    rows = (
        [names[speaker], assisted, not replaced and verdict != Verdict.UNDO, *rest]
        for speaker, assisted, replaced, verdict, *rest in found
    )
    header = ["speaker", "assisted", "standing", "entry", "session", "group", *_AS_STORED, "gloss_language"]
    typed = [column in ("session", "note") for column in header]
    screened = (
        [hide(str(cell)) if free and cell else cell for cell, free in zip(row, typed, strict=True)]
        for row in rows
    )
    return write_csv(header, screened)


def time_csv(project: Project) -> bytes:
    names, hide = _public_names(project), without_names(project)
    rows = (
        [names[row["speaker"]], row["day"], hide(session), row["answers"], round(row["time"] / 60, 1)]
        for row in time_log(project)
        for session in [row["session__name"] or ""]
    )
    return write_csv(["speaker", "day", "session", "answers", "minutes"], rows)


def _public_names(project: Project) -> dict[int, str]:
    return {speaker.pk: speaker.public_name for speaker in project.speakers.all()}
