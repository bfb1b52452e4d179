"""What the card's script asks for. A phone has a seat, and no account or token."""

import json
import re
import time
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from annotation.judging.api.verdicts import VerdictSerializer
from annotation.judging.deck import (
    HAND,
    Face,
    dealt_cards,
    next_cards,
    same_cards,
    totals,
)
from annotation.judging.judgments import record_judgment
from annotation.judging.languages import card_languages, reading_language
from annotation.judging.seats import Seat, seat_view
from annotation.judging.spoken_notes import save_note
from annotation.speakers.spoken_words import audio_of
from lexicon_app.errors import REFUSALS, UserError
from lexicon_app.formats.source import clean
from lexicon_app.texts.recordings import clip, playable
from lexicon_app.web.downloads import audio


@seat_view
@ensure_csrf_cookie
@require_safe
def deck(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The cards after the one whose id is `after`, of one `session` or all. The first also get the totals."""
    after, session = _id(request, "after"), _id(request, "session")
    faces = next_cards(seat.speaker, after, session)
    hand = _hand(request, seat, faces) | {"more": len(faces) == HAND, "clock": round(time.time() * 1000)}
    if not after:
        hand |= totals(seat.speaker, faces, session)
    return JsonResponse(hand)


@seat_view
@require_safe
def renewed(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The cards with these `ids` again. A phone asks for none to learn whether the texts have changed."""
    ids = re.findall(r"[0-9]{1,17}", request.GET.get("ids", ""))[:HAND]
    return JsonResponse(_hand(request, seat, same_cards(seat.speaker, list(map(int, ids)))))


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
@require_POST
def spoken_note(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The recording `audio`, for the verdict whose key is `key`."""
    judgment = seat.speaker.judgments.filter(key=clean(request.POST.get("key", ""))).first()
    if not judgment or not (upload := request.FILES.get("audio")):
        return JsonResponse({"detail": "Send a recording, and the key of its verdict."}, status=400)
    try:
        save_note(judgment, upload)
    except REFUSALS as error:
        return JsonResponse({"detail": str(error)}, status=400)
    return JsonResponse({"key": judgment.key})


@seat_view
@require_safe
def word(request: HttpRequest, seat: Seat, card_id: int) -> HttpResponse:
    return audio(request, audio_of(get_object_or_404(dealt_cards(seat.speaker), pk=card_id).entry))


@seat_view
@require_safe
def example(request: HttpRequest, seat: Seat, card_id: int, utterance_id: int) -> HttpResponse:
    for face in same_cards(seat.speaker, [card_id] if card_id < 2**53 else []):
        for shown in face.examples:
            if shown.utterance.pk == utterance_id:
                return audio(request, clip(seat.speaker.project, shown.utterance))
    raise Http404


def _id(request: HttpRequest, name: str) -> int:
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 18 else 0


def _hand(request: HttpRequest, seat: Seat, faces: list[Face]) -> dict[str, Any]:
    # The project was read before the cards, so they are never older than this revision.
    project = seat.speaker.project
    heard = playable(project, (shown.utterance for face in faces for shown in face.examples))
    reading = reading_language(request, seat)
    return {"cards": [_card(seat, face, heard, reading) for face in faces], "revision": project.revision}


def _card(seat: Seat, face: Face, heard: set[int], reading: str) -> dict[str, Any]:
    card, entry = face.card, face.entry
    languages, translations = card_languages(seat.speaker.project, face, reading)
    return {
        "id": card.pk,
        "session": card.session_id,
        "group": card.session.group,
        "entry": entry.uuid,
        "sequence": face.sequence,
        "form": entry.form,
        "gloss": entry.definition,
        **languages,
        "others": face.other_forms,
        "spelling": entry.spelling,
        "predicted": bool(entry.spelling_predicted),
        "audio": seat.url("card_word", card_id=card.pk) if face.spoken else None,
        "examples": [
            {
                "words": words,
                **translation,
                "spelling": utterance.spelling,
                "audio": seat.url("card_example", card_id=card.pk, utterance_id=utterance.pk)
                if utterance.pk in heard
                else None,
            }
            for (utterance, words, *_), translation in zip(face.examples, translations, strict=True)
        ],
    }
