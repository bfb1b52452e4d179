from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotation.judging import inbox
from annotation.models import Handling, Judgment, SpokenNote
from lexicon_app.errors import UserError
from lexicon_app.models import Project
from lexicon_app.projects.access import project_view
from lexicon_app.storage import files
from lexicon_app.web.downloads import audio
from lexicon_app.web.paging import page_of


@project_view()
@require_safe
def page(request: HttpRequest, project: Project) -> HttpResponse:
    handled = request.GET.get("show") == "handled"
    shown = page_of(request, inbox.remarks(project, handled=handled), 25)
    context = {
        "project": project,
        "page": shown,
        "remarks": inbox.as_shown(project, shown.rows),
        "handled": handled,
    }
    return render(request, "judging/inbox.html", context)


@project_view()
@require_POST
def handle(request: HttpRequest, project: Project, judgment_id: int) -> HttpResponse:
    judgment = get_object_or_404(Judgment.objects.visible(project), pk=judgment_id)
    outcome = request.POST.get("outcome", "")
    if outcome == "back":
        inbox.put_back(judgment)
    elif outcome in Handling.Outcome.values:
        spelling, seen = request.POST.get("spelling", ""), request.POST.get("seen", "")
        handling = inbox.handle(
            judgment, user=request.user, outcome=outcome, seen_spelling=spelling, seen=seen
        )
        done = f"{judgment.entry}: {handling.get_outcome_display().lower()}."
        if outcome == handling.outcome == Handling.Outcome.READ and inbox.is_in_force(judgment):
            messages.warning(request, f"{judgment.entry} stays corrected. Undo that on its lexeme’s page.")
        elif handling.outcome == outcome:
            messages.success(request, done)
        else:
            messages.warning(request, f"That had been dealt with, and nothing was changed now. {done}")
    else:
        raise UserError("Choose what to do.")
    return redirect(reverse("inbox", args=[project.pk], query=request.GET))


@project_view()
@require_safe
def spoken_note(request: HttpRequest, project: Project, judgment_id: int) -> HttpResponse:
    judgment = get_object_or_404(Judgment.objects.visible(project), pk=judgment_id)
    return audio(request, files.load(get_object_or_404(SpokenNote, judgment=judgment).file.name))
