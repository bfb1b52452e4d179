from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotation.judging.forms import SessionForm
from annotation.judging.progress import session_progress
from annotation.judging.sessions import (
    DEFAULT_SIZE,
    close_session,
    names_left_out,
    plan_session,
)
from annotation.speakers.roster import enrol_members
from lexicon_app.errors import UserError
from lexicon_app.models import Project
from lexicon_app.projects.access import project_view
from lexicon_app.web.paging import page_of


@project_view()
@require_safe
def index(request: HttpRequest, project: Project) -> HttpResponse:
    context = {
        "project": project,
        "page": page_of(request, project.sessions.with_entry_count(), size=20),
        "has_entries": project.lexemes.filter(shown=True).exists(),
        "any_open": project.sessions.filter(closed=None, catch_all=False).exists(),
        "size": DEFAULT_SIZE,
    }
    return render(request, "judging/sessions.html", context)


@project_view()
@require_POST
def quick(request: HttpRequest, project: Project) -> HttpResponse:
    return _open(request, project, {})


@project_view()
def new(request: HttpRequest, project: Project) -> HttpResponse:
    enrol_members(project)
    form = SessionForm(project, request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        try:
            return _open(request, project, form.cleaned_data)
        except UserError as error:
            form.add_error(None, str(error))
    return render(request, "judging/new_session.html", {"project": project, "form": form})


def _open(request: HttpRequest, project: Project, plan: dict[str, Any]) -> HttpResponse:
    names, session = names_left_out(project, plan), plan_session(project, **plan)
    if names:
        messages.info(request, f"Words left out as names: {names}. The lexicon lists them under Names.")
    return redirect("session", project.pk, session.pk)


@project_view()
@require_safe
def detail(request: HttpRequest, project: Project, session_id: int) -> HttpResponse:
    session = get_object_or_404(project.sessions.with_entry_count(), pk=session_id)
    enrol_members(project)
    context = {
        "project": project,
        "session": session,
        "progress": session_progress(session),
        "may_judge": session.cards.filter(speaker=None).exists()
        or session.cards.filter(speaker__user=request.user.pk).exists(),
    }
    return render(request, "judging/session.html", context)


@project_view()
@require_safe
def progress(request: HttpRequest, project: Project, session_id: int) -> HttpResponse:
    session = get_object_or_404(project.sessions, pk=session_id)
    if session.closed:
        return HttpResponse(status=204)
    context = {"project": project, "session": session, "progress": session_progress(session)}
    return render(request, "judging/progress.html", context)


@project_view()
@require_POST
def close(request: HttpRequest, project: Project, session_id: int) -> HttpResponse:
    close_session(get_object_or_404(project.sessions, pk=session_id))
    messages.success(request, "The session is closed. Verdicts still waiting on phones will be kept.")
    return redirect("session", project.pk, session_id)
