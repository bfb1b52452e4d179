"""The judging card, and what its script asks for."""

import json
import time
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from annotation.api.verdicts import VerdictSerializer
from annotation.deck import EXAMPLES, HAND, Face, next_cards, open_cards, unanswered
from annotation.judgments import record_judgment
from annotation.models import Reason
from annotation.speakers import speaker_for
from annotation.spoken_words import audio_of
from annotation.views.seats import Seat, joined, language_for, seat_view
from lexicon_app.access import project_view
from lexicon_app.concordance import examples
from lexicon_app.errors import UserError
from lexicon_app.models import Project, Role
from lexicon_app.recordings import clip, playable
from lexicon_app.views.downloads import audio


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
    return render(request, "annotation/phone/cards.html", context)


@seat_view
@ensure_csrf_cookie
@require_safe
def deck(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The cards after the one whose id is `after`. The first request also gets the totals."""
    text = request.GET.get("after", "")
    after = int(text) if text.isdecimal() and len(text) < 18 else 0
    faces = next_cards(seat.speaker, after)
    heard = playable(seat.speaker.project, (shown.utterance for face in faces for shown in face.examples))
    hand = {
        "cards": [_card(seat, face, heard) for face in faces],
        "more": len(faces) == HAND,
        "clock": round(time.time() * 1000),
    }
    if not after:
        hand |= {"total": open_cards(seat.speaker).count(), "left": unanswered(seat.speaker).count()}
    return JsonResponse(hand)


@seat_view
@require_POST
def verdict(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        posted = VerdictSerializer(data=json.loads(request.body))
        if not posted.is_valid():
            return JsonResponse({"detail": posted.errors}, status=400)
        judgment, _ = record_judgment(seat.speaker, assistant=seat.assistant, **posted.validated_data)
    except (UserError, ValueError, RecursionError) as error:
        return JsonResponse({"detail": str(error)}, status=400)
    return JsonResponse({"key": judgment.key, "late": judgment.late})


@seat_view
@require_safe
def word(request: HttpRequest, seat: Seat, card_id: int) -> HttpResponse:
    return audio(request, audio_of(get_object_or_404(open_cards(seat.speaker), pk=card_id).entry))


@seat_view
@require_safe
def example(request: HttpRequest, seat: Seat, card_id: int, utterance_id: int) -> HttpResponse:
    project, entry = seat.speaker.project, get_object_or_404(open_cards(seat.speaker), pk=card_id).entry
    for shown in examples(project, [entry], EXAMPLES)[entry.pk]:
        if shown.utterance.pk == utterance_id:
            return audio(request, clip(project, shown.utterance))
    raise Http404


def _card(seat: Seat, face: Face, heard: set[int]) -> dict[str, Any]:
    card, entry = face.card, face.entry
    return {
        "id": card.pk,
        "session": card.session_id,
        "entry": entry.uuid,
        "sequence": face.sequence,
        "form": entry.form,
        "gloss": entry.definition,
        "spelling": entry.spelling,
        "predicted": bool(entry.spelling_predicted),
        "audio": seat.url("card_word", card_id=card.pk) if face.spoken else None,
        "examples": [
            {
                "words": words,
                "translation": translation,
                "spelling": utterance.spelling,
                "audio": seat.url("card_example", card_id=card.pk, utterance_id=utterance.pk)
                if utterance.pk in heard
                else None,
            }
            for utterance, words, translation in face.examples
        ],
    }
