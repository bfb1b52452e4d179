"""The page with the judging card."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from annotation.judging.seats import Seat, joined, language_for, seat_view
from annotation.models import Reason
from annotation.speakers.roster import speaker_for
from lexicon_app.models import Project, Role
from lexicon_app.projects.access import project_view


@project_view(Role.SPEAKER)
@require_safe
def as_member(request: Any, project: Project) -> HttpResponse:
    return redirect(Seat(speaker_for(request.membership)).url())


@seat_view
@ensure_csrf_cookie
@require_safe
def page(request: HttpRequest, seat: Seat) -> HttpResponse:
    others = [] if seat.assistant else [speaker for speaker in joined(request) if speaker != seat.speaker]
    role = (
        seat.speaker.project.memberships.filter(user=request.user.pk).values_list("role", flat=True).first()
    )
    seats = [seat, *map(Seat, others)]
    context = {
        "seat": seat,
        "seats": [(each, language_for(request, each.speaker)) for each in seats],
        "signed_in": role is not None,
        "linguist": role not in (None, Role.SPEAKER),
        "reasons": Reason.choices,
    }
    return render(request, "judging/phone/cards.html", context)
