"""The page with the judging card."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import translation
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from annotation.judging.addresses import leased_address, needs_page, note_visit, visits_elsewhere
from annotation.judging.seats import Seat, joined, language_for, seat_view
from annotation.judging.views.hand_over import PAGE, detour, keeps_opener
from annotation.models import Reason
from annotation.speakers.roster import speaker_for
from lexicon_app.models import Project, Role
from lexicon_app.projects.access import project_view

_TEMPLATE = "judging/phone/cards.html"


@project_view(Role.SPEAKER)
@require_safe
def as_member(request: Any, project: Project) -> HttpResponse:
    return redirect(Seat(speaker_for(request.membership)).url())


@keeps_opener
@seat_view
@ensure_csrf_cookie
@require_safe
def page(request: HttpRequest, seat: Seat) -> HttpResponse:
    origin = leased_address(request)
    if origin and needs_page(request, origin, PAGE):
        session = request.GET.get("session", "")
        return detour(seat.url() + (f"?session={session}" if re.fullmatch("[0-9]{1,17}", session) else ""))
    others = [] if seat.assistant else [speaker for speaker in joined(request) if speaker != seat.speaker]
    role = (
        seat.speaker.project.memberships.filter(user=request.user.pk).values_list("role", flat=True).first()
    )
    seats = [(each, language_for(request, each.speaker)) for each in [seat, *map(Seat, others)]]
    context: dict[str, Any] = {
        "seat": seat,
        "seats": seats,
        "signed_in": role is not None,
        "linguist": role not in (None, Role.SPEAKER),
        "reasons": Reason.choices,
    }
    if origin:
        here = [each for each, _ in seats]
        proofs = note_visit(request, origin, PAGE, here)
        context["addresses"] = {"proofs": proofs, "visits": visits_elsewhere(origin, here)}
    # The phone may change hands with no network, so the page carries itself in the others' languages.
    languages = {language for _, language in seats}
    if len(languages) > 1:
        context["wordings"] = {language: _in_language(language, request, context) for language in languages}
    return render(request, _TEMPLATE, context)


def _in_language(language: str, request: HttpRequest, context: dict[str, Any]) -> str:
    with translation.override(language):
        return render_to_string(_TEMPLATE, context, request)
