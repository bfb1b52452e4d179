"""Judgments and figures as CSV. A speaker is named only if they chose to be."""

from annotation.agreement import CATEGORIES, Agreement, figures
from annotation.models import Judgment, Session, Verdict
from annotation.precision import Precision
from annotation.progress import time_log
from annotation.statistics import Estimate
from lexicon_app.formats.spreadsheet import write_csv
from lexicon_app.models import Project

_AS_STORED = (
    *("form", "gloss", "verdict", "reason", "real_word", "note", "corrected_form", "corrected_gloss"),
    *("seconds", "given", "late"),
)


def agreement_csv(agreement: Agreement) -> bytes:
    rows = [["", "", title, *_cells(estimate)] for title, estimate in figures(agreement)]
    rows += [
        [pair.first.public_name, pair.second.public_name, title, *_cells(estimate)]
        for pair in agreement.pairs
        for title, estimate in figures(pair)
    ]
    return write_csv(["first", "second", "statistic", "n", "value", "low", "high", "note"], rows)


def confusion_csv(agreement: Agreement) -> bytes:
    rows = (
        [pair.first.public_name, pair.second.public_name, verdict, *counts]
        for pair in agreement.pairs
        for verdict, counts in pair.confusion_rows
    )
    return write_csv(["first", "second", "first_said", *(f"second_{name}" for name in CATEGORIES)], rows)


def precision_csv(precision: Precision) -> bytes:
    columns = ["k", "judged", "unjudged", "strict", "lenient", "at_least", "at_most"]
    return write_csv(columns, ([getattr(point, name) for name in columns] for point in precision.points))


def segmentation_csv(precision: Precision) -> bytes:
    judged = len(precision.points)
    header = ["judged", "incorrect", "answered", "well_segmented", "low", "high", "note"]
    return write_csv(header, [[judged, precision.incorrect, *_cells(precision.well_segmented)]])


def judgments_csv(project: Project, session: Session | None = None) -> bytes:
    """The whole log. `standing` marks the rows that were not undone or replaced."""
    names = _public_names(project)
    judgments = Judgment.objects.visible(project).with_replaced().order_by("id")
    found = (judgments.filter(session=session) if session else judgments).values_list(
        "speaker",
        "assistant",
        "replaced",
        "verdict",
        "entry__uuid",
        "session__name",
        "session__group",
        *_AS_STORED,
    )
    rows = (
        [names[speaker], assistant is not None, not replaced and verdict != Verdict.UNDO, *rest]
        for speaker, assistant, replaced, verdict, *rest in found
    )
    return write_csv(["speaker", "assisted", "standing", "entry", "session", "group", *_AS_STORED], rows)


def time_csv(project: Project) -> bytes:
    names = _public_names(project)
    rows = (
        [names[row["speaker"]], row["day"], row["session__name"], row["answers"], round(row["time"] / 60, 1)]
        for row in time_log(project)
    )
    return write_csv(["speaker", "day", "session", "answers", "minutes"], rows)


def _public_names(project: Project) -> dict[int, str]:
    return {speaker.pk: speaker.public_name for speaker in project.speakers.all()}


def _cells(estimate: Estimate) -> list[object]:
    return [estimate.n, estimate.value, estimate.low, estimate.high, estimate.why]
