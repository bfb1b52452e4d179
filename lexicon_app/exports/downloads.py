"""An export as the response that both the page and the API send."""

from typing import Any

from django.http import FileResponse, Http404

from lexicon_app.exports.content import export
from lexicon_app.formats.writers.registry import EXPORTS
from lexicon_app.models import Project
from lexicon_app.web.downloads import download


def exported(project: Project, name: str, filters: dict[str, Any]) -> FileResponse:
    if not (format := EXPORTS.get(name)):
        raise Http404
    label = name if name != format.extension else "lexicon" if format.takes == "dictionary" else "texts"
    content = export(project, name, **filters)
    return download(project, f"{label}.{format.extension}", content, format.media_type)
