from collections.abc import Callable
from pathlib import PurePosixPath

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from lexicon_app.errors import REFUSALS, TooManyGuesses
from lexicon_app.storage import room
from lexicon_app.web.failures import FULL, Failure, failure_of

Handler = Callable[[HttpRequest], HttpResponse]

_SMALL_REQUEST = 50_000  # bytes

POLICY = (
    "default-src 'self'; img-src 'self' data:; media-src 'self' blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal on the page that the button was on, so that views need not catch it."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """The last of the disk is for signing in, judging and deleting."""
        room.draw_on_reserve()
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > max(_SMALL_REQUEST, room.free_space() - room.SPARE_SPACE):
            return _explain(request, FULL)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if failure := failure_of(error):
            return _explain(request, failure)
        if not isinstance(error, REFUSALS):
            return None
        origin = request.headers.get("Referer", "")
        limited = isinstance(error, TooManyGuesses)
        if (
            request.method == "POST"
            and not limited
            and url_has_allowed_host_and_scheme(origin, request.get_host())
        ):
            messages.error(request, str(error))
            response = redirect(origin)
            response.refused = True  # type: ignore[attr-defined]
            return response
        return render(request, "web/problem.html", {"reason": error}, status=429 if limited else 400)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """A form's answer leaves its address in the browser. Opened again, it leads to the page above."""
        browsing = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if response.status_code != 405 or not browsing:
            return response
        above = (f"{parent}/" for parent in PurePosixPath(request.path).parents)
        return redirect(next(filter(is_valid_path, above), "/"))


def _explain(request: HttpRequest, failure: Failure) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": failure.reason}, status=failure.status)
    return render(request, "web/problem.html", {"reason": failure.reason}, status=failure.status)
