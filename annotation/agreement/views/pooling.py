"""The page for judging a comparison."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.agreement.forms import PoolForm
from annotation.agreement.pooling import pool_session, precision_table
from lexicon_app.models import Project
from lexicon_app.projects.access import project_view


@project_view()
def page(request: HttpRequest, project: Project, comparison_id: int) -> HttpResponse:
    comparison = get_object_or_404(project.comparisons, pk=comparison_id)
    form = PoolForm(request.POST or None)
    if form.is_valid():
        return redirect("session", project.pk, pool_session(comparison, **form.cleaned_data).pk)
    context = {"project": project, "comparison": comparison, "form": form} | precision_table(comparison)
    return render(request, "agreement/pooling.html", context)
