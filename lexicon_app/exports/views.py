from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render

from lexicon_app.exports.downloads import exported
from lexicon_app.exports.forms import ExportForm
from lexicon_app.formats.writers.registry import EXPORTS
from lexicon_app.models import Project
from lexicon_app.projects.access import project_view
from lexicon_app.web.requests import cleaned


@project_view()
def exports(request: HttpRequest, project: Project) -> HttpResponse:
    groups = {
        title: {name: item for name, item in EXPORTS.items() if item.takes == takes}
        for takes, title in (("dictionary", "The lexicon"), ("texts", "The texts"))
    }
    return render(request, "exports/list.html", {"project": project, "groups": groups, "form": ExportForm()})


@project_view()
def export_file(request: HttpRequest, project: Project, name: str) -> FileResponse:
    return exported(project, name, cleaned(ExportForm(request.GET)))
