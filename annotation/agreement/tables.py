"""Agreement and precision as CSV. A speaker is named only if they chose to be."""

from annotation.agreement.figures import CATEGORIES, Agreement, figures
from annotation.agreement.precision import Precision
from annotation.agreement.statistics import Estimate
from lexicon_app.formats.spreadsheet import write_csv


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
    """`strict` and `lenient` are the page's figures. The last two are over the judged entries alone."""
    header = ["k", "judged", "unjudged", "strict", "lenient", "at_least", "at_most", "representative"]
    rows = (
        [
            *(point.k, point.judged, point.unjudged),
            *(precision.estimate(point) or (None, None)),
            *(point.at_least, point.at_most, point.representative, point.strict, point.lenient),
        ]
        for point in precision.points
    )
    return write_csv([*header, "strict_of_judged", "lenient_of_judged"], rows)


def segmentation_csv(precision: Precision) -> bytes:
    judged = len(precision.points)
    header = ["judged", "incorrect", "answered", "well_segmented", "low", "high", "note"]
    return write_csv(header, [[judged, precision.incorrect, *_cells(precision.well_segmented)]])


def _cells(estimate: Estimate) -> list[object]:
    return [estimate.n, estimate.value, estimate.low, estimate.high, estimate.why]
