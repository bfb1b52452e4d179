from typing import Any

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from lexicon_app.access import project_view
from lexicon_app.exports import export
from lexicon_app.formats.writers.registry import EXPORTS
from lexicon_app.forms.filters import ExportForm, cleaned
from lexicon_app.models import Project
from lexicon_app.views.downloads import download


@project_view()
def exports(request: HttpRequest, project: Project) -> HttpResponse:
    groups = {
        title: {name: item for name, item in EXPORTS.items() if item.takes == takes}
        for takes, title in (("dictionary", "The lexicon"), ("texts", "The texts"))
    }
    return render(
        request, "lexicon/exports.html", {"project": project, "groups": groups, "form": ExportForm()}
    )


@project_view()
def export_file(request: HttpRequest, project: Project, name: str) -> FileResponse:
    return exported(project, name, cleaned(ExportForm(request.GET)))


def exported(project: Project, name: str, filters: dict[str, Any]) -> FileResponse:
    if not (format := EXPORTS.get(name)):
        raise Http404
    label = name if name != format.extension else "lexicon" if format.takes == "dictionary" else "texts"
    return download(
        project, f"{label}.{format.extension}", export(project, name, **filters), format.media_type
    )
