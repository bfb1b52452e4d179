"""Joining by a code, and choosing between the speakers who share a phone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from annotation.judging.seats import Seat, admit, dismiss, joined, note_language, shared_language
from annotation.judging.views.hand_over import keeps_opener
from annotation.models import Speaker
from annotation.speakers.codes import speaker_with_code
from lexicon_app.errors import TooManyGuesses


@keeps_opener
@never_cache
@require_safe
def join(request: HttpRequest) -> HttpResponse:
    """A QR code is this page's address with the code filled in."""
    note_language(request)
    with translation.override(shared_language(request)):
        if not (code := request.GET.get("code", "").strip()[:40]):
            return _page(request)
        try:
            speaker = speaker_with_code(code, address=request.META.get("REMOTE_ADDR", ""))
        except Speaker.DoesNotExist:
            return _page(request, code, _("That code does not work. Check it, or ask for a new one."), 400)
        except TooManyGuesses:
            return _page(request, code, _("Too many wrong tries. Wait five minutes, then try again."), 429)
    admit(request, speaker)
    return redirect(Seat(speaker).url())


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    dismiss(request, request.POST.get("speaker", ""))
    return redirect("join")


def _page(request: HttpRequest, code: str = "", error: str = "", status: int = 200) -> HttpResponse:
    context = {"seats": [Seat(speaker) for speaker in joined(request)], "code": code, "error": error}
    return render(request, "judging/phone/join.html", context, status=status)
