import segno
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from annotation.exports import time_csv
from annotation.forms import SpeakerForm
from annotation.progress import time_log
from annotation.speakers import add_speaker, enrol_members, issue_code, revoke_code, update_speaker
from annotation.views.seats import Seat
from lexicon_app.access import project_view
from lexicon_app.models import Project
from lexicon_app.network import site_url
from lexicon_app.remembering import remembered
from lexicon_app.views.downloads import download
from lexicon_app.views.paging import page_of


@project_view()
def index(request: HttpRequest, project: Project) -> HttpResponse:
    form = SpeakerForm(request.POST or None)
    if form.is_valid():
        return redirect("speaker", project.pk, add_speaker(project, **form.cleaned_data).pk)
    enrol_members(project)
    context = {"project": project, "form": form, "speakers": project.speakers.filter(withdrawn=False)}
    return render(request, "annotation/speakers.html", context)


@project_view()
def detail(request: HttpRequest, project: Project, speaker_id: int) -> HttpResponse:
    speaker = get_object_or_404(project.speakers, pk=speaker_id, withdrawn=False)
    form = SpeakerForm(request.POST or None, instance=speaker)
    if form.is_valid():
        update_speaker(speaker, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("speaker", project.pk, speaker.pk)
    log = remembered(project, f"time-{speaker.pk}", lambda: time_log(project, speaker), until="stamp")
    context = {
        "project": project,
        "speaker": speaker,
        "form": form,
        "assisted": Seat(speaker, request.user).url(),
        "page": page_of(request, log, 20),
    }
    return render(request, "annotation/speaker.html", context)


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
    return render(request, "annotation/code.html", context)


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
