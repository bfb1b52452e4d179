"""The addresses at which speakers have judged. A browser keeps unsent verdicts under the laptop's address, so
when a hotspot changes that, the page at the new one has to fetch them from a page of the old one.
"""

import secrets
import time
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from annotation.judging.seats import Seat
from lexicon_app.web.network import lan_addresses

RECHECK_SECONDS = 600  # a phone that is short of room drops pages from its cache


def leased_address(request: HttpRequest) -> str | None:
    """The request's origin, if it is one that can change. Phones are later sent there, so it must be ours."""
    host, _, port = request.get_host().partition(":")
    if not settings.LAN or (port or "80") != request.get_port():
        return None
    stand_in = host in {f"127.0.0.{number}" for number in range(2, 10)}  # to try it all on one computer
    return f"http://{request.get_host()}" if stand_in or host in lan_addresses() else None


def needs_page(request: HttpRequest, origin: str, page: str) -> bool:
    """Whether to send the browser through the hand-over page now. It is taken to go."""
    kept = request.session.get("kept", {})
    last_page, when = kept.get(origin, ("", 0))
    if last_page == page and abs(time.time() - when) < RECHECK_SECONDS:
        return False
    request.session["kept"] = {**kept, origin: (page, time.time())}
    return True


def note_visit(request: HttpRequest, origin: str, page: str, seats: list[Seat]) -> dict[str, str]:
    """Each seat's proof: the browser gives up that seat's verdicts only to a page that knows it."""
    proofs = {
        seat.url(): salted_hmac(__name__, f"{origin}{seat.url()}{seat.speaker.code_digest}").hexdigest()
        for seat in seats
    }
    visit = {"origin": origin, "page": page, "time": time.time()}
    request.session["visits"] = request.session.get("visits", {}) | {
        origin + seat: {**visit, "id": secrets.token_hex(8), "seat": seat, "proof": proof}
        for seat, proof in proofs.items()
    }
    return proofs


def visits_elsewhere(origin: str, seats: list[Seat]) -> list[dict[str, Any]]:
    """Newest first, and from any browser, since one at a new address brings no cookie to know it by."""
    wanted = {url for seat in seats for url in seat.urls()}
    visits = [
        visit
        for session in Session.objects.iterator()
        for visit in session.get_decoded().get("visits", {}).values()
        if visit["seat"] in wanted and visit["origin"] != origin
    ]
    return sorted(visits, key=lambda visit: -visit["time"])
