from collections.abc import Sequence
from difflib import get_close_matches

from django.contrib import messages
from django.core.files import File
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST

from lexicon_app.models import Project, Recording, Upload
from lexicon_app.projects.access import project_view
from lexicon_app.texts import recordings
from lexicon_app.texts.recording_names import Wanted, wanted_in
from lexicon_app.web.paging import page_of
from lexicon_app.web.requests import row_with_id

_NAMED = 20  # files in one message


@project_view()
def recording_list(request: HttpRequest, project: Project) -> HttpResponse:
    if request.method == "POST":
        take_recordings(request, project, request.FILES.getlist("files"))
        return redirect("recordings", project.pk)
    page = page_of(request, project.recordings.all())
    counts, firsts, lacking = recordings.matches(project) if page.rows else ({}, {}, {})
    wanted = wanted_in(project) if any(item.pk not in counts for item in page.rows) else {}
    expected = [name for _, name in lacking.values()]
    texts = dict(project.corpora.values_list("id", "name"))
    context = {
        "project": project,
        "page": page,
        "texts": texts,
        "rows": [
            (item, counts[item.pk], firsts[item.pk], "")
            if item.pk in counts
            else (item, 0, None, _why_silent(item, wanted, expected))
            for item in page.rows
        ],
        "lacking": [(texts[id], count, name) for id, (count, name) in lacking.items() if id in texts],
    }
    return render(request, "texts/recordings.html", context)


@project_view()
@require_POST
def rematch(request: HttpRequest, project: Project, recording_id: int) -> HttpResponse:
    recording, chosen = get_object_or_404(project.recordings, pk=recording_id), request.POST.get("corpus")
    corpus = row_with_id(project.corpora.all(), chosen) if chosen else None
    recordings.rematch(recording, corpus)
    messages.success(request, f"{recording.name} now belongs to {corpus or 'every text that names it'}.")
    return redirect(f"{reverse('recordings', args=[project.pk])}?{request.GET.urlencode()}")


@project_view()
@require_POST
def remove(request: HttpRequest, project: Project, recording_id: int) -> HttpResponse:
    recordings.remove_recordings([get_object_or_404(project.recordings, pk=recording_id)])
    return redirect("recordings", project.pk)


def take_recordings(
    request: HttpRequest, project: Project, files: Sequence[File], came_with: Upload | None = None
) -> None:
    earlier = set(project.recordings.values_list("id", flat=True))
    stored, refused = recordings.store_recordings(project, files, came_with)
    for error in refused[:_NAMED]:
        messages.error(request, str(error))
    if len(refused) > _NAMED:
        messages.error(request, f"{len(refused) - _NAMED:,} more files could not be read.")
    added = {item.pk: item for item in stored if item.pk not in earlier}
    had = f" The project had {len(stored) - len(added):,} already." if len(stored) > len(added) else ""
    if stored:
        messages.success(request, f"{len(added):,} recording{pluralize(added)} added.{had}")
    keys = project.recordings.order_by().values_list("key", flat=True)
    reused = set(keys.alias(namesakes=Count("id")).filter(namesakes__gt=1))
    if names := [*dict.fromkeys(item.name for item in added.values() if item.key in reused)]:
        messages.warning(
            request,
            f"Several recordings are called {', '.join(names[:_NAMED])}. All are kept. "
            "The Recordings page shows which text each belongs to, and lets you change that.",
        )


def _why_silent(recording: Recording, wanted: Wanted, expected: Sequence[str]) -> str:
    lengths = wanted.get(recording.key, {})
    if recording.set_aside:
        return "Its text or sentence was removed, or was given another recording."
    if not lengths:
        closest = get_close_matches(recording.name, expected, 1, 0)
        return f"No text names it. Expected: a name such as {closest[0]}." if closest else "No text names it."
    if not any(lengths.values()) and recording.duration_ms > recordings.LONGEST_CLIP_MS:
        return "Its sentences have no times, and it is too long to play whole."
    if recording.corpus_id:
        return "Its sentences are withdrawn, lie beyond its end, or play another recording."
    return "Another recording or text has this name too. Choose its text."
