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
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from filelock import FileLock

from lexicon_app.storage.disk import write_whole
from lexicon_app.storage.files import content_name
from lexicon_app.web.middleware import Handler

PAGE_LIFE = 7 * 24 * 3600  # a page that answers a form stays open in its tab, and can be reloaded
REDIRECT_LIFE = 5 * 60  # a redirect's form is sent again only while its answer is awaited
LAST_FORM = "fieldlex_form"  # a cookie that changes with each form, so that doing, undoing and redoing works
_SALT = 16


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
    """Its answer may show a code or a token, so it is stored under a key that only the browser has."""

    def __init__(self, request: HttpRequest) -> None:
        uploads = [(name, *map(_fingerprint, files)) for name, files in request.FILES.lists()]
        self.key = json.dumps([request.get_full_path(), [*request.POST.lists()], uploads]).encode()
        self.path = _folder() / hashlib.sha256(self.key).hexdigest()

    def remember(self, request: HttpRequest, response: HttpResponse) -> None:
        """What was refused did nothing, and may be tried again."""
        if response.status_code >= 400 or response.streaming or getattr(response, "refused", False):
            return
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(LAST_FORM, secrets.token_hex(8), httponly=True, samesite="Lax", secure=secure)
        page = response.status_code == 200 and "text/html" in request.headers.get("Accept", "")
        names = [settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME, *([] if page else [LAST_FORM])]
        before = {name: request.COOKIES.get(name, "") for name in names}
        after = before | {name: response.cookies[name].value for name in names if name in response.cookies}
        answer = {
            "browsers": [before, after],  # it may or may not have taken the first answer's cookies
            "made": time.time(),
            "life": PAGE_LIFE if page else REDIRECT_LIFE,
            "status": response.status_code,
            "headers": dict(response.headers),
            "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
            "content": response.content.decode("latin-1"),
        }
        salt = secrets.token_bytes(_SALT)
        with suppress(OSError):
            write_whole(self.path, [salt, self._mask(salt, json.dumps(answer).encode())])

    def recall(self, request: HttpRequest) -> HttpResponse | None:
        if not self.path.exists():
            return None
        stored = self.path.read_bytes()
        answer = json.loads(self._mask(stored[:_SALT], stored[_SALT:]))
        same_browser = any(
            all(request.COOKIES.get(name, "") == value for name, value in cookies.items())
            for cookies in answer["browsers"]
        )
        if not same_browser or abs(time.time() - answer["made"]) > answer["life"]:
            return None
        content = answer["content"].encode("latin-1")
        response = HttpResponse(content, status=answer["status"], headers=answer["headers"])
        for cookie in answer["cookies"]:
            response.cookies.load(cookie)
        return response

    def _mask(self, salt: bytes, data: bytes) -> bytes:
        """Encrypts and decrypts, with SHAKE as the key stream."""
        stream = hashlib.shake_256(salt + self.key).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))


def forget_old_answers() -> None:
    for path in _folder().iterdir():
        with suppress(OSError):
            if abs(time.time() - path.stat().st_mtime) > PAGE_LIFE:
                path.unlink()


def _fingerprint(file: Any) -> tuple[str, str]:
    content = content_name(file)
    file.seek(0)
    return file.name, content


def _folder() -> Path:
    folder = settings.DATA_DIR / "answers"
    folder.mkdir(exist_ok=True)
    return folder
