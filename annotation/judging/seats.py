"""Who may judge as a speaker from this browser, and in which language."""

import uuid
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import never_cache

from annotation.models import Speaker
from lexicon_app.models import Membership, Role
from lexicon_app.projects.follow_ups import await_follow_ups

View = Callable[..., HttpResponseBase]


class Seat(NamedTuple):
    speaker: Speaker
    assistant: Any = None  # the linguist who taps for them

    def url(self, route: str = "cards", **arguments: int | str) -> str:
        helper = {"assistant_id": self.assistant.pk} if self.assistant else {}
        return reverse(route, kwargs={"speaker_uuid": self.speaker.uuid, **helper, **arguments})

    def urls(self) -> list[str]:
        """All those under which a phone may hold its verdicts."""
        return [self.url(), *(self.url(speaker_uuid=each) for each in self.speaker.earlier_uuids or [])]


def admit(request: HttpRequest, speaker: Speaker) -> None:
    """The browser keeps the code's digest, so that a revoked or replaced code shuts it out."""
    request.session.cycle_key()
    request.session["codes"] = {**_codes(request), str(speaker.uuid): speaker.code_digest}


def dismiss(request: HttpRequest, speaker_uuid: str) -> None:
    request.session["codes"] = {key: code for key, code in _codes(request).items() if key != speaker_uuid}


def joined(request: HttpRequest) -> list[Speaker]:
    return list(Speaker.objects.filter(code_digest__in=_codes(request).values(), withdrawn=False))


def language_for(request: HttpRequest, speaker: Speaker | None = None) -> str:
    """What the speaker chose on this phone, else what the linguist set, else the phone's own."""
    chosen = request.session.get("languages", {})
    personal = speaker and (chosen.get(str(speaker.uuid)) or speaker.language)
    return personal or chosen.get("") or translation.get_language_from_request(request)


def shared_language(request: HttpRequest) -> str:
    """For a page that is nobody's: what was chosen on it, else the one that all who joined have."""
    # Whoever was shut out comes here next, for a new code.
    speakers = joined(request) or Speaker.objects.filter(uuid__in=_codes(request), erased=False)
    theirs = {language_for(request, speaker) for speaker in speakers}
    if len(theirs) == 1 and "" not in request.session.get("languages", {}):
        return theirs.pop()
    return language_for(request)


def note_language(request: HttpRequest, speaker: Speaker | None = None) -> None:
    language = request.GET.get("language")
    if language in dict(settings.LANGUAGES):
        key = str(speaker.uuid) if speaker else ""
        request.session["languages"] = {**request.session.get("languages", {}), key: language}


def seat_view(view: View) -> View:
    """Turns the URL's speaker and assistant into a `seat` argument, and speaks the speaker's language."""

    @never_cache
    @wraps(view)
    def checked(
        request: HttpRequest, speaker_uuid: uuid.UUID, assistant_id: int | None = None, **arguments: Any
    ) -> HttpResponseBase:
        speaker = _speaker(speaker_uuid)
        seat = _seat(request, speaker, assistant_id) if speaker and not speaker.withdrawn else None
        # Someone whose code was revoked is still told so in their own language.
        known = speaker if seat or str(speaker_uuid) in _codes(request) else None
        note_language(request, known)
        with translation.override(language_for(request, known)):
            if not seat:
                # 410 tells a phone to delete their answers, so it is never sent for a speaker merely unknown.
                if speaker and speaker.erased:
                    return render(request, "judging/phone/erased.html", status=410)
                if speaker and speaker.withdrawn and (known or _member(request, speaker)):
                    response = render(request, "judging/phone/withdrawn.html", status=403)
                    response["Fieldlex-Withdrawn"] = "1"  # so that the phone offers no new code
                    return response
                return render(request, "judging/phone/shut_out.html", status=403)
            if request.method != "POST":  # a verdict or its note does not wait
                await_follow_ups(seat.speaker.project)
            return view(request, seat, **arguments)

    return checked


def _codes(request: HttpRequest) -> dict[str, str]:
    return request.session.get("codes", {})


def _speaker(speaker_uuid: uuid.UUID) -> Speaker | None:
    speakers = Speaker.objects.select_related("project")
    return (
        speakers.filter(uuid=speaker_uuid).first()
        or speakers.filter(earlier_uuids__icontains=str(speaker_uuid)).first()
    )


def _member(request: HttpRequest, speaker: Speaker) -> Membership | None:
    return speaker.project.memberships.filter(user=request.user.pk).first() if request.user.pk else None


def _seat(request: HttpRequest, speaker: Speaker, assistant_id: int | None) -> Seat | None:
    if assistant_id is None and _codes(request).get(str(speaker.uuid), "") == speaker.code_digest:
        return Seat(speaker)
    if not (membership := _member(request, speaker)):
        return None
    user = request.user.pk
    if assistant_id is None:
        return Seat(speaker) if speaker.user_id == user else None
    may_assist = assistant_id == user and Role(membership.role).covers(Role.LINGUIST)
    return Seat(speaker, request.user) if may_assist else None
