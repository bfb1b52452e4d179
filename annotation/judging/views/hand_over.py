"""A page that phones keep in their cache, so that it still opens once the laptop has left its address."""

import hashlib
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from annotation.judging.seats import View
from lexicon_app.web.middleware import POLICY

# The page, and every script that it loads.
FILES = {
    "": (settings.ASSETS / "templates" / "judging/phone/hand_over.html").read_bytes(),
    **{
        name: (settings.ASSETS / "static/js/judging" / name).read_bytes()
        for name in ("hand_over.js", "giving.js", "outbox.js", "notes.js")
    },
}
PAGE = f"/join/kept/{hashlib.sha256(b''.join(FILES.values())).hexdigest()[:12]}/"


def keeps_opener(view: View) -> View:
    """Lets the old address's window and the new one's talk. Over plain HTTP, browsers do so in any case."""

    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        response = view(request, **arguments)
        if settings.LAN:
            response["Cross-Origin-Opener-Policy"] = "unsafe-none"
        return response

    return answer


@keeps_opener
@cache_control(private=True, max_age=365 * 24 * 3600, immutable=True)
@require_safe
def kept(request: HttpRequest, name: str) -> HttpResponse:
    return HttpResponse(FILES[name], content_type=f"text/{'javascript' if name else 'html'}; charset=utf-8")


def detour(back_to: str) -> HttpResponse:
    """Leads through the page from a sandbox, since browsers cache apart what other sites open."""
    content = render_to_string("judging/phone/detour.html", {"through": f"{PAGE}#{back_to}"})
    return HttpResponse(content, headers={"Content-Security-Policy": f"{POLICY}; sandbox allow-scripts"})
