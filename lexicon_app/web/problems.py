from django.conf import settings
from django.core.exceptions import TooManyFilesSent
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views import defaults

TOO_MANY_FILES = f"Nothing was added: send at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files at a time."


class Absent(Http404):
    """Its message says why, to someone who may know."""


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, TooManyFilesSent):
        return _problem(request, 400, TOO_MANY_FILES)
    return defaults.bad_request(request, exception)


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _problem(
        request, 403, "That page was out of date, so nothing was saved. Go back, reload it and try again."
    )


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _problem(request, 403, str(exception) or "Your role in this project does not allow that.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, Absent):
        reason = str(exception)
    elif hasattr(request, "membership"):  # as after going back to what was just removed
        reason = "There is no such page. What it showed may have been withdrawn, removed or erased."
    else:
        reason = "There is no such page, or its project was erased, or you are not in it."
    unsaved = " Nothing was saved. Go back to copy what you typed." if request.method == "POST" else ""
    return _problem(request, 404, reason + unsaved)


def _problem(request: HttpRequest, status: int, reason: str) -> HttpResponse:
    return render(request, "web/problem.html", {"reason": reason}, status=status)
