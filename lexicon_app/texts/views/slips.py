from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from lexicon_app.errors import UserError
from lexicon_app.models import Project, Slip
from lexicon_app.projects.access import project_view
from lexicon_app.texts.forms import SlipForm
from lexicon_app.texts.recordings import playable
from lexicon_app.texts.slips import resolve_slip, slips_of
from lexicon_app.web.paging import page_of
from lexicon_app.web.requests import cleaned


@project_view()
def slips(request: HttpRequest, project: Project) -> HttpResponse:
    shown = request.GET.get("show", Slip.Outcome.WAITING)
    page = page_of(
        request, slips_of(project).filter(outcome=shown if shown in Slip.Outcome.values else ""), 30
    )
    context = {
        "project": project,
        "page": page,
        "shown": shown,
        "outcomes": Slip.Outcome.choices,
        "playable": playable(project, [slip.utterance for slip in page.rows]),
    }
    return render(request, "texts/slips.html", context)


@project_view()
@require_POST
def resolve(request: HttpRequest, project: Project, slip_uuid: UUID) -> HttpResponse:
    slip = get_object_or_404(Slip, utterance__corpus__project=project, uuid=slip_uuid)
    try:
        resolve_slip(project, slip, cleaned(SlipForm(request.POST))["outcome"])
    except UserError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, f"The sentence has “{slip.written}”.")
    return redirect(reverse("slips", args=[project.pk], query=request.GET))
