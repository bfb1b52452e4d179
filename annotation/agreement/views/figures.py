from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annotation.agreement import tables
from annotation.agreement.figures import Agreement, agreement, figures
from annotation.agreement.precision import RANKINGS, Precision, most_judged, precision_by_rank
from annotation.judging.tables import judgments_csv
from annotation.models import Session
from lexicon_app.models import Project, Run
from lexicon_app.projects.access import project_view
from lexicon_app.web.charts import line_chart
from lexicon_app.web.downloads import download
from lexicon_app.web.paging import page_of
from lexicon_app.web.requests import row_with_id

_CHART_POINTS = 400
_PAIRS = 15  # on a page: all those of six speakers


@project_view()
@require_safe
def page(request: HttpRequest, project: Project) -> HttpResponse:
    session, run = _session(request, project), _run(request, project)
    result = _agreement(request, project)
    ranking = _ranking(request, run) if run else ""
    precision = precision_by_rank(run, ranking) if run else None
    pairs = page_of(request, result.pairs, _PAIRS)
    context = {
        "project": project,
        "sessions": project.sessions.filter(group=False),
        "session": session,
        "snapshot": _at_closing(request, session),
        "agreement": result,
        "figures": figures(result),
        "page": pairs,
        "pairs": [(pair, figures(pair)) for pair in pairs.rows],
        "runs": project.runs.with_lexicon().select_related("trial").defer("trace"),
        "run": run,
        "rankings": RANKINGS,
        "ranking": ranking,
        "precision": precision,
        "chart": _chart(precision) if precision and len(precision.points) > 1 else None,
    }
    return render(request, "agreement/figures.html", context)


@project_view()
@require_safe
def table(request: HttpRequest, project: Project, table: str) -> HttpResponseBase:
    match table:
        case "agreement":
            content = tables.agreement_csv(_agreement(request, project))
        case "confusion":
            content = tables.confusion_csv(_agreement(request, project))
        case "judgments":
            session = _session(request, project)
            content = judgments_csv(project, session, at_closing=_at_closing(request, session))
        case "precision" if run := _run(request, project):
            content = tables.precision_csv(precision_by_rank(run, _ranking(request, run)))
        case "segmentation" if run := _run(request, project):
            content = tables.segmentation_csv(precision_by_rank(run, _ranking(request, run)))
        case _:
            raise Http404
    return download(project, f"{table}.csv", content, "text/csv")


def _session(request: HttpRequest, project: Project) -> Session | None:
    chosen = request.GET.get("session")
    return row_with_id(project.sessions.all(), chosen) if chosen else None


def _run(request: HttpRequest, project: Project) -> Run | None:
    chosen = request.GET.get("run")
    return row_with_id(project.runs.with_lexicon(), chosen) if chosen else project.current_run


def _ranking(request: HttpRequest, run: Run) -> str:
    chosen = request.GET.get("ranking", "")
    return chosen if chosen in RANKINGS else most_judged(run)


def _agreement(request: HttpRequest, project: Project) -> Agreement:
    session = _session(request, project)
    return agreement(project, session, at_closing=_at_closing(request, session))


def _at_closing(request: HttpRequest, session: Session | None) -> bool:
    return bool(session and session.closed) and "snapshot" in request.GET


def _chart(precision: Precision) -> dict:
    points = precision.points
    points = [*points[: -1 : len(points) // _CHART_POINTS + 1], points[-1]]
    known = [(point.k, *estimate) for point in points if (estimate := precision.estimate(point))]
    lines = {
        "Strict: correct": [(k, strict) for k, strict, _ in known],
        "Lenient: correct or ambiguous": [(k, lenient) for k, _, lenient in known],
        "Share of the top k judged": [(point.k, point.judged / point.k) for point in points],
    }
    return line_chart(lines, x_title="Rank (k)", y_title="Precision at k", percent=True)
