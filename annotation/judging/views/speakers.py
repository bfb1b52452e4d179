"""A speaker's code for their phone, and the time that they gave."""

import segno
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from annotation.judging.tables import time_csv
from annotation.speakers.codes import issue_code, revoke_code
from lexicon_app.models import Project
from lexicon_app.projects.access import project_view
from lexicon_app.web.downloads import download
from lexicon_app.web.network import site_url


@project_view()
@never_cache
@require_POST
def new_code(request: HttpRequest, project: Project, speaker_id: int) -> HttpResponse:
    speaker = get_object_or_404(project.speakers, pk=speaker_id)
    # A reloaded page sends its form again, and must not shut out the phone that has just joined.
    if request.POST.get("replacing", speaker.code_mark) != speaker.code_mark:
        messages.info(request, "The code that you made still works. It cannot be shown twice.")
        return redirect("speaker", project.pk, speaker.pk)
    code, address = issue_code(speaker), site_url(request) + reverse("join")
    context = {
        "project": project,
        "speaker": speaker,
        "code": code,
        "address": address,
        "picture": segno.make_qr(f"{address}?code={code}", error="m").svg_data_uri(scale=7, light="white"),
        "reachable": settings.LAN or settings.SITE_URL,
    }
    return render(request, "judging/code.html", context)


@project_view()
@require_POST
def revoke(request: HttpRequest, project: Project, speaker_id: int) -> HttpResponse:
    revoke_code(get_object_or_404(project.speakers, pk=speaker_id))
    messages.success(request, "The code no longer works, and phones that joined with it are shut out.")
    return redirect("speaker", project.pk, speaker_id)


@project_view()
@require_safe
def time(request: HttpRequest, project: Project) -> HttpResponseBase:
    return download(project, "time.csv", time_csv(project), "text/csv")
