from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.speakers.forms import SpeakerForm
from annotation.speakers.roster import add_speaker, enrol_members, update_speaker
from lexicon_app.models import Project
from lexicon_app.projects.access import project_view


@project_view()
def index(request: HttpRequest, project: Project) -> HttpResponse:
    form = SpeakerForm(project, request.POST or None)
    if form.is_valid():
        return redirect("speaker", project.pk, add_speaker(project, **form.cleaned_data).pk)
    enrol_members(project)
    context = {"project": project, "form": form, "speakers": project.speakers.filter(withdrawn=False)}
    return render(request, "speakers/list.html", context)


@project_view()
def detail(request: HttpRequest, project: Project, speaker_id: int) -> HttpResponse:
    speaker = get_object_or_404(project.speakers, pk=speaker_id, withdrawn=False)
    form = SpeakerForm(project, request.POST or None, instance=speaker)
    if form.is_valid():
        speaker.refresh_from_db()  # the form has filled it in
        update_speaker(speaker, **form.changes())
        messages.success(request, "Saved.")
        return redirect("speaker", project.pk, speaker.pk)
    context = {"project": project, "speaker": speaker, "form": form}
    return render(request, "speakers/speaker.html", context)
