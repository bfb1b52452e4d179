"""A form that is sent twice, by a double click or a reload, is acted on once and answered alike both times.

`{% csrf_token %}` differs each time that a page is shown, so with the fields it names one submission.
"""

import hashlib
import json
import secrets
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import render
from filelock import FileLock

from lexicon_app.storage.disk import write_whole
from lexicon_app.storage.files import content_name
from lexicon_app.web.middleware import Handler

PAGE_LIFE = 7 * 24 * 3600  # a page that answers a form stays open in its tab, and can be reloaded
REDIRECT_LIFE = 5 * 60  # a redirect's form is sent again only while its answer is awaited
LAST_FORM = "fieldlex_form"  # a cookie that changes with each form, so that doing, undoing and redoing works
_SENT = "This form was sent before, and was not acted on again."


class RepeatMiddleware:
    """Above the session and the CSRF check, since signing in changes the cookies of both."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: Any) -> HttpResponse:
        with ExitStack() as request.until_answered:
            request.submission = None
            response = self.get_response(request)
            # Nobody can make anything without a session, and strangers must not fill the disk with answers.
            if request.submission and request.session.session_key:
                request.submission.remember(request, response)
            return response

    def process_view(self, request: Any, view: Any, *_: Any) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return None
        if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
            return None  # from a script, which has no page
        with suppress(OSError):  # on a full disk, forms still have to work
            submission = Submission(request)
            request.until_answered.enter_context(FileLock(submission.path.with_suffix(".lock")))
            if answer := submission.recall(request):
                return answer
            request.submission = submission
        return None


class Submission:
    """Its answer may show a code or a token, so that stays in memory. The disk only notes the sending."""

    def __init__(self, request: HttpRequest) -> None:
        uploads = [(name, *map(_fingerprint, files)) for name, files in request.FILES.lists()]
        self.key = _digest([request.get_full_path(), [*request.POST.lists()], uploads])
        self.path = _folder() / self.key

    def remember(self, request: HttpRequest, response: HttpResponse) -> None:
        """What was refused did nothing, and may be tried again."""
        if response.status_code >= 400 or response.streaming or getattr(response, "refused", False):
            return
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(LAST_FORM, secrets.token_hex(8), httponly=True, samesite="Lax", secure=secure)
        page = response.status_code == 200 and "text/html" in request.headers.get("Accept", "")
        life = PAGE_LIFE if page else REDIRECT_LIFE
        names = [settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME, *([] if page else [LAST_FORM])]
        # The browser may or may not have taken this answer's cookies when it sends the form again.
        taken = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
        browsers = [self._browser(names, cookies) for cookies in (request.COOKIES, taken)]
        note = {"cookies": names, "browsers": browsers, "made": time.time(), "life": life}
        answer = HttpResponse(response.content, status=response.status_code, headers=dict(response.headers))
        answer.cookies = response.cookies
        caches["answers"].set(self.key, answer, life)
        with suppress(OSError):
            write_whole(self.path, [json.dumps(note).encode()])

    def recall(self, request: HttpRequest) -> HttpResponse | None:
        if not self.path.exists():
            return None
        note = json.loads(self.path.read_bytes())
        same_browser = self._browser(note["cookies"], request.COOKIES) in note["browsers"]
        if not same_browser or abs(time.time() - note["made"]) > note["life"]:
            return None
        return caches["answers"].get(self.key) or render(
            request, "web/problem.html", {"reason": _SENT}, status=409
        )

    def _browser(self, names: list[str], cookies: dict[str, str]) -> str:
        return _digest([self.key, *(cookies.get(name, "") for name in names)])


def forget_old_forms() -> None:
    for path in _folder().iterdir():
        with suppress(OSError):
            if abs(time.time() - path.stat().st_mtime) > PAGE_LIFE:
                path.unlink()


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def _fingerprint(file: Any) -> tuple[str, str]:
    content = content_name(file)
    file.seek(0)
    return file.name, content


def _folder() -> Path:
    folder = settings.DATA_DIR / "forms"
    folder.mkdir(exist_ok=True)
    return folder
