from itertools import groupby

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from lexicon_app.formats.documents import Mapping
from lexicon_app.formats.source import clean
from lexicon_app.formats.wordlists import WordFile, read_pair_file
from lexicon_app.models import Project, Run, WaitingList
from lexicon_app.projects.access import project_view
from lexicon_app.runs.workers.presence import worker_present
from lexicon_app.spelling import pairs as service
from lexicon_app.texts.list_plans import Decision, ListPlan
from lexicon_app.texts.views import list_previews
from lexicon_app.web.requests import name_and_bytes


@project_view()
def spelling(request: HttpRequest, project: Project) -> HttpResponse:
    if request.method != "POST":
        return list_previews.preview(request, project, _KIND) or _page(request, project)
    if "waiting" in request.POST:
        return list_previews.decide(request, project, _KIND)
    for file in request.FILES.getlist("files"):
        list_previews.take_list(request, project, _KIND, *name_and_bytes(file))
    if "remove" in request.POST:
        service.remove_pairs(project, clean(request.POST.get("remove", "")))
    if not request.FILES:
        service.learn_spelling(project)
    return redirect("spelling", project.pk)


def _page(request: HttpRequest, project: Project) -> HttpResponse:
    counts = service.pair_counts(project)
    by_phonemes = groupby(
        sorted(project.correspondences, key=lambda row: (row[0], -row[2])), lambda row: row[0]
    )
    context = {
        "project": project,
        "run": project.runs.filter(kind=Run.Kind.SPELLING).first(),
        "fewest": service.FEWEST_WORDS,
        "no_worker": not worker_present(),
        "sources": {name: count for name, count in counts.items() if count},
        "tables": project.spelling_pairs.values("table").annotate(size=Count("id")).order_by("table"),
        "correspondences": [(phonemes, list(rows)) for phonemes, rows in by_phonemes],
    }
    return render(request, "spelling/pairs.html", context)


def _read(project: Project, name: str, data: bytes, chosen: Mapping) -> WordFile:
    return read_pair_file(name, data, chosen)


def _plan(project: Project, name: str, data: bytes, file: WordFile, replace: bool | None) -> ListPlan:
    return service.plan_pairs(project, name, file.pairs, replace)


def _add(
    request: HttpRequest, project: Project, name: str, data: bytes, chosen: Mapping, decision: Decision
) -> None:
    plan = service.import_pairs(project, name, data, chosen, decision)
    messages.success(request, f"{'Updated' if plan.updates else 'New table'} “{plan.name}”: {plan.changes}.")
    service.learn_spelling(project)


_KIND = list_previews.ListKind(
    WaitingList.Kind.SPELLINGS, "spelling", "spelling/preview.html", _read, _plan, _add
)
