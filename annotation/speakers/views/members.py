from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from annotation.speakers.members import give_place
from lexicon_app.models import Project, Role
from lexicon_app.projects.access import project_view
from lexicon_app.web.requests import row_with_id


@project_view(Role.OWNER)
@require_POST
def place(request: HttpRequest, project: Project) -> HttpResponse:
    membership = row_with_id(project.memberships.all(), request.POST.get("member", ""))
    speaker = row_with_id(project.speakers.all(), request.POST.get("speaker", ""))
    give_place(membership, speaker)
    messages.success(request, f"{membership.user.username} now judges as {speaker}.")
    return redirect("members", project.pk)
