"""Files that both the pages and the API send."""

from django.http import FileResponse

from lexicon_app.models import Project
from lexicon_app.texts import inventory
from lexicon_app.web.downloads import download


def profile_download(project: Project) -> FileResponse:
    return download(
        project, "orthography.tsv", inventory.export_profile(project), "text/tab-separated-values"
    )
