"""The page for judging a comparison."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.agreement.forms import PoolForm
from annotation.agreement.pooling import judged_depth, pool_session, precision_by_trial
from induction.experiments.curves import precision_figures
from lexicon_app.models import Project
from lexicon_app.projects.access import project_view
from lexicon_app.research.figures import drawn


@project_view()
def page(request: HttpRequest, project: Project, comparison_id: int) -> HttpResponse:
    comparison = get_object_or_404(project.comparisons, pk=comparison_id)
    form = PoolForm(request.POST or None)
    if form.is_valid():
        return redirect("session", project.pk, pool_session(comparison, **form.cleaned_data).pk)
    precisions = precision_by_trial(comparison)
    depth = judged_depth([precision for _, precision in precisions])
    curves = [
        (trial, [point for point in precision.points if point.k <= depth]) for trial, precision in precisions
    ]
    strict = [(trial.plan, [(point.k, point.strict) for point in points]) for trial, points in curves]
    context = {
        "project": project,
        "comparison": comparison,
        "form": form,
        "depth": depth,
        "rows": [(trial, points[-1] if points else None) for trial, points in curves],
        "figures": drawn(precision_figures(strict)),
    }
    return render(request, "agreement/pooling.html", context)
