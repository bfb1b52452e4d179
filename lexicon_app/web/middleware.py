from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from lexicon_app.errors import REFUSALS, TooManyGuesses

Handler = Callable[[HttpRequest], HttpResponse]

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

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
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
            return redirect(origin)
        return render(request, "web/problem.html", {"reason": error}, status=429 if limited else 400)
