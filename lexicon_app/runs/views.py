from typing import Any

from django.contrib import messages
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from induction.pipeline import model_options
from induction.registry import DEFAULT_MODEL, MODELS
from lexicon_app.models import Project, Run
from lexicon_app.projects.access import project_view
from lexicon_app.runs import lifecycle
from lexicon_app.runs.forms import OptionsForm
from lexicon_app.runs.workers.presence import worker_present
from lexicon_app.storage.room import nearly_full
from lexicon_app.web.charts import line_chart
from lexicon_app.web.requests import row_with_id


@project_view()
@require_POST
def start(request: HttpRequest, project: Project) -> HttpResponse:
    like = _earlier(project, request.POST)
    choices: dict[str, Any] = (
        {"model": like.model, "options": like.options, "seed": like.seed} if like else {}
    )
    return redirect("run", project.pk, lifecycle.start_run(project, **choices).pk)


@project_view()
def start_with_options(request: HttpRequest, project: Project) -> HttpResponse:
    like = _earlier(project, request.GET)
    model = like.model if like else request.GET.get("model", DEFAULT_MODEL)
    initial = like.options | {"seed": like.seed} if like else {}
    form = OptionsForm(model_options(model), request.POST or None, initial=initial)
    if form.is_valid():
        seed = form.cleaned_data.pop("seed")
        return redirect(
            "run",
            project.pk,
            lifecycle.start_run(project, model=model, options=form.cleaned_data, seed=seed).pk,
        )
    return render(
        request, "runs/new.html", {"project": project, "form": form, "model": model, "models": MODELS}
    )


@project_view()
def run(request: HttpRequest, project: Project, run_id: int) -> HttpResponse:
    run = get_object_or_404(project.runs, pk=run_id)
    trace = {run.model: list(enumerate(run.trace, 1))}
    context = {
        "project": project,
        "run": run,
        "no_worker": run.active and not worker_present(),
        "best": run.proposals.filter(entry__withdrawn=False).select_related("entry").order_by("rank")[:12],
        "chart": line_chart(trace, x_title="Sweep", y_title="Log-likelihood") if run.trace else None,
    }
    return render(request, "runs/run.html", context)


@project_view()
def progress(request: HttpRequest, project: Project, run_id: int) -> HttpResponse:
    lifecycle.await_end(project.runs.filter(pk=run_id))
    run = get_object_or_404(project.runs, pk=run_id)
    if not run.active:
        return HttpResponse(status=204)
    return render(
        request, "runs/progress.html", {"project": project, "run": run, "no_worker": not worker_present()}
    )


@project_view()
@require_POST
def cancel(request: HttpRequest, project: Project, run_id: int) -> HttpResponse:
    lifecycle.cancel_run(get_object_or_404(project.runs, pk=run_id))
    return redirect("run", project.pk, run_id)


@project_view()
@require_POST
def choose(request: HttpRequest, project: Project, run_id: int) -> HttpResponse:
    lifecycle.choose_run(get_object_or_404(project.runs, pk=run_id))
    return redirect("lexicon", project.pk)


@project_view()
@require_POST
def remove(request: HttpRequest, project: Project, run_id: int) -> HttpResponse:
    lifecycle.remove_run(get_object_or_404(project.runs, pk=run_id))
    messages.success(request, "The run has been removed. Every judgment is still there.")
    return redirect("project", project.pk)


def health(request: HttpRequest) -> JsonResponse:
    try:
        state = {"database": True, "worker": worker_present()}
    except Error:
        state = {"database": False, "worker": False}
    state["disk"] = not nearly_full()
    return JsonResponse(state, status=200 if all(state.values()) else 503)


def _earlier(project: Project, fields: QueryDict) -> Run | None:
    """The run whose model, options and seed are to be used again."""
    runs = project.runs.filter(kind=Run.Kind.LEXICON)
    return row_with_id(runs, fields.get("like", "")) if "like" in fields else None
