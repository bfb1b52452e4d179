from collections.abc import Callable
from itertools import accumulate
from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from induction.experiments.curves import Figure, Lines, convergence_figure
from induction.experiments.measures import COUNTS, FRACTIONS, MEASURES, figures
from lexicon_app.errors import REFUSALS
from lexicon_app.formats.spreadsheet import write_csv
from lexicon_app.models import Project, Run, Utterance
from lexicon_app.projects.access import project_view
from lexicon_app.research import comparisons, references, reports
from lexicon_app.research.figures import drawn
from lexicon_app.research.forms import ComparisonForm, ReferenceForm, TuningForm
from lexicon_app.research.sentences import compared_utterances, side_by_side
from lexicon_app.runs import lifecycle
from lexicon_app.runs.workers.presence import worker_present
from lexicon_app.web.downloads import download
from lexicon_app.web.paging import page_of


@project_view()
def index(request: HttpRequest, project: Project) -> HttpResponse:
    form = ComparisonForm(request.POST or None, request.FILES or None)
    if started := _submit(form, comparisons.start_comparison, project):
        return redirect("comparison", project.pk, started.pk)
    listed = project.comparisons.defer("confusions").annotate(
        total=Count("trials"),
        done=Count("trials", Q(trials__run__status=Run.Status.DONE)),
        waiting=Count("trials", Q(trials__run__status__in=Run.ACTIVE)),
    )
    context = {
        "project": project,
        "form": form,
        "page": page_of(request, listed.order_by("-id"), 20),
        "has_sentences": Utterance.objects.visible(project).exists(),
    }
    return render(request, "research/index.html", context)


@project_view()
@require_safe
def comparison(request: HttpRequest, project: Project, comparison_id: int) -> HttpResponse:
    context = _comparison(project, comparison_id)
    context |= reports.charts(context["finished"])
    return render(request, "research/comparison.html", context)


@project_view()
@require_safe
def progress(request: HttpRequest, project: Project, comparison_id: int) -> HttpResponse:
    context = _comparison(project, comparison_id)
    return render(request, "research/scores.html", context) if context["active"] else HttpResponse(status=204)


@project_view()
@require_safe
def scores(request: HttpRequest, project: Project, comparison_id: int) -> HttpResponseBase:
    comparison = get_object_or_404(project.comparisons, pk=comparison_id)
    rows = (
        [trial.plan.contender, round(100 * trial.error_rate, 4), *figures(trial.scores), trial.run.seconds]
        for trial in comparisons.trials_of(comparison)
        if trial.scores
    )
    content = write_csv(["model", "error_rate", *COUNTS, *FRACTIONS, "seconds"], rows)
    return download(project, f"comparison-{comparison.number}.csv", content, "text/csv")


@project_view()
@require_safe
def report(request: HttpRequest, project: Project, comparison_id: int) -> HttpResponseBase:
    return reports.report(get_object_or_404(project.comparisons, pk=comparison_id))


@project_view()
@require_safe
def sentence(request: HttpRequest, project: Project, comparison_id: int) -> HttpResponse:
    comparison = get_object_or_404(project.comparisons, pk=comparison_id)
    page = page_of(request, compared_utterances(comparison, request.GET.get("q", "")), 1)
    context = {
        "project": project,
        "comparison": comparison,
        "page": page,
        "sentences": [(row.label, row, side_by_side(comparison, row)) for row in page.rows],
    }
    return render(request, "research/sentence.html", context)


@project_view()
def trial(request: HttpRequest, project: Project, comparison_id: int, run_id: int) -> HttpResponse:
    comparison = get_object_or_404(project.comparisons, pk=comparison_id)
    trial = get_object_or_404(comparisons.trials_of(comparison), pk=run_id)
    if "cancel" in request.POST:
        lifecycle.cancel_run(trial.run)
        return redirect("comparison", project.pk, comparison.pk)
    named = zip((COUNTS | FRACTIONS).values(), figures(trial.scores), strict=True)
    context = {
        "project": project,
        "comparison": comparison,
        "trial": trial,
        "run": trial.run,
        "no_worker": trial.run.active and not worker_present(),
        "scores": [(name, value) for name, value in named if value is not None],
        "best": trial.run.proposals.filter(entry__withdrawn=False)
        .select_related("entry")
        .order_by("rank")[:40],
        "figures": drawn([convergence_figure(trial.plan, trial.run.trace)]),
    }
    return render(request, "research/trial.html", context)


@project_view()
@require_POST
def cancel(request: HttpRequest, project: Project, comparison_id: int) -> HttpResponse:
    comparisons.cancel_comparison(get_object_or_404(project.comparisons, pk=comparison_id))
    return redirect("comparison", project.pk, comparison_id)


@project_view()
@require_POST
def remove(request: HttpRequest, project: Project, comparison_id: int) -> HttpResponse:
    comparisons.remove_comparison(get_object_or_404(project.comparisons, pk=comparison_id))
    messages.success(request, "The comparison has been removed. Every judgment is still there.")
    return redirect("research", project.pk)


@project_view()
def reference_page(request: HttpRequest, project: Project) -> HttpResponse:
    if "remove" in request.POST:
        references.remove_references(project)
        return redirect("references", project.pk)
    form = ReferenceForm(project, request.POST or None, request.FILES or None)
    if (count := _submit(form, references.add_references, project)) is not None:
        messages.success(request, f"Sentences with new references: {count:,}.")
        return redirect("references", project.pk)
    context = {"project": project, "form": form, "counts": references.reference_counts(project)}
    return render(request, "research/references.html", context)


@project_view()
def tunings(request: HttpRequest, project: Project) -> HttpResponse:
    form = TuningForm(request.POST or None)
    if started := _submit(form, comparisons.start_tuning, project):
        return redirect("tuning", project.pk, started.pk)
    context = {
        "project": project,
        "form": form,
        "page": page_of(request, comparisons.tunings_of(project), 20),
    }
    return render(request, "research/tunings.html", context)


@project_view()
def tuning(request: HttpRequest, project: Project, run_id: int) -> HttpResponse:
    tuning = get_object_or_404(comparisons.tunings_of(project), pk=run_id)
    if "use" in request.POST:
        return redirect("run", project.pk, comparisons.run_tuned(tuning).pk)
    if "cancel" in request.POST:
        lifecycle.cancel_run(tuning.run)
        return redirect("tunings", project.pk)
    if "remove" in request.POST:
        lifecycle.remove_run(tuning.run)
        return redirect("tunings", project.pk)
    lines: Lines = {
        "Best so far": [*enumerate(accumulate(tuning.scores, max), 1)],
        "Each setting": [*enumerate(tuning.scores, 1)],
    }
    context = {
        "project": project,
        "tuning": tuning,
        "run": tuning.run,
        "no_worker": tuning.run.active and not worker_present(),
        "measure": MEASURES[tuning.measure],
        "figures": drawn([Figure("The search", lines, "Settings tried", MEASURES[tuning.measure])]),
    }
    return render(request, "research/tuning.html", context)


def _comparison(project: Project, comparison_id: int) -> dict[str, Any]:
    context = reports.standing(get_object_or_404(project.comparisons, pk=comparison_id))
    return context | {"no_worker": context["active"] and not worker_present()}


def _submit(form: Form, write: Callable[..., Any], project: Project) -> Any:
    """A refusal is shown on the form, which keeps what was filled in."""
    try:
        return write(project, **form.cleaned_data) if form.is_valid() else None
    except REFUSALS as error:
        form.add_error(None, str(error))
        return None
