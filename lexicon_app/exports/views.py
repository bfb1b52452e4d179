from typing import get_args

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from lexicon_app.errors import NothingToExport
from lexicon_app.exports.content import composed_sizes, dictionary_sizes, languages_of
from lexicon_app.exports.downloads import exported
from lexicon_app.exports.edition import save_edition
from lexicon_app.exports.forms import EditionForm, ExportForm
from lexicon_app.exports.texts import has_uncut_sentences
from lexicon_app.formats.writers.mdf import marker_endings
from lexicon_app.formats.writers.registry import EXPORTS, Purpose
from lexicon_app.models import Project
from lexicon_app.projects.access import project_view
from lexicon_app.web.requests import cleaned


@project_view()
def exports(request: HttpRequest, project: Project) -> HttpResponse:
    form = ExportForm(project, request.GET)
    sizes = dictionary_sizes(project, **cleaned(form))
    later = [name for name, size in sizes.items() if size is None]
    groups = {
        purpose: [(name, each, sizes.get(name)) for name, each in EXPORTS.items() if each.purpose == purpose]
        for purpose in get_args(Purpose)
    }
    context = {"project": project, "groups": groups, "form": form, "uncut": has_uncut_sentences(project)}
    context |= {"endings": marker_endings(languages_of(project)), "later": later}
    return render(request, "exports/list.html", context)


@project_view()
def counts(request: HttpRequest, project: Project) -> HttpResponse:
    """Those that take nearly as long as their exports, and which the page therefore does not wait for."""
    sizes = composed_sizes(project, **cleaned(ExportForm(project, request.GET)))
    formats = [(name, EXPORTS[name], size) for name, size in sizes.items()]
    return render(request, "exports/counts.html", {"formats": formats})


@project_view()
def edition(request: HttpRequest, project: Project) -> HttpResponse:
    form = EditionForm(project, request.POST or None)
    if form.is_valid():
        save_edition(project, project.edition | form.changes())
        messages.success(request, "The dictionary's alphabet and headings are saved.")
        return redirect("exports", project.pk)
    return render(request, "exports/edition.html", {"project": project, "form": form})


@project_view()
def export_file(request: HttpRequest, project: Project, name: str) -> HttpResponseBase:
    try:
        return exported(project, name, cleaned(ExportForm(project, request.GET)))
    except NothingToExport as reason:
        messages.info(request, str(reason))
        return redirect(reverse("exports", args=[project.pk], query=request.GET))
