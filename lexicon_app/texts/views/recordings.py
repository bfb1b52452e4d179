from collections.abc import Sequence

from django.contrib import messages
from django.core.files import File
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from lexicon_app.models import Project
from lexicon_app.projects.access import project_view
from lexicon_app.texts import recordings
from lexicon_app.web.paging import page_of


@project_view()
def recording_list(request: HttpRequest, project: Project) -> HttpResponse:
    if request.method == "POST":
        take_recordings(request, project, request.FILES.getlist("files"))
        return redirect("recordings", project.pk)
    page = page_of(request, project.recordings.all())
    counts = recordings.utterance_counts(project) if page.rows else {}
    rows = [(recording, counts.get(recording.pk, 0)) for recording in page.rows]
    return render(request, "texts/recordings.html", {"project": project, "page": page, "rows": rows})


@project_view()
@require_POST
def remove(request: HttpRequest, project: Project, recording_id: int) -> HttpResponse:
    recordings.remove_recordings([get_object_or_404(project.recordings, pk=recording_id)])
    return redirect("recordings", project.pk)


def take_recordings(request: HttpRequest, project: Project, files: Sequence[File]) -> None:
    earlier = dict(project.recordings.values_list("id", "file"))
    added = recordings.add_recordings(project, files)
    if replaced := [item.name for item in added if earlier.get(item.pk, item.file.name) != item.file.name]:
        messages.warning(
            request, f"These replaced earlier recordings of the same name: {', '.join(replaced[:10])}"
        )
    messages.success(request, f"{len(added):,} recording{pluralize(added)} added.")
