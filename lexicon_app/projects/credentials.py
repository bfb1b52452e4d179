"""Secrets that are shown once and stored hashed, and the limit on guessing."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from lexicon_app.errors import TooManyGuesses
from lexicon_app.models import Attempt

GUESSES = 10
WINDOW = timedelta(minutes=5)


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@contextmanager
def guess(key: str, limit: int = GUESSES) -> Iterator[None]:
    """Counts against `key` unless the block ends without an exception. Use it outside a transaction."""
    now = timezone.now()
    with transaction.atomic():
        # Both ends, since a laptop's clock can jump back.
        Attempt.objects.exclude(made__range=(now - WINDOW, now + WINDOW)).delete()
        attempt = Attempt.objects.create(key=digest(key))
    # Recorded first, so that guesses sent together cannot all slip under the limit.
    if Attempt.objects.filter(key=attempt.key).count() > limit:
        attempt.delete()
        raise TooManyGuesses("Too many wrong tries. Wait five minutes, then try again.")
    yield
    attempt.delete()


@contextmanager
def guess_password(request: HttpRequest, username: str) -> Iterator[None]:
    """One device cannot lock an account for the others, and many devices together are still limited."""
    address, name = request.META.get("REMOTE_ADDR"), username.lower()
    with (
        guess(f"password {address} {name}"),
        guess(f"address {address}", 5 * GUESSES),
        guess(f"account {name}", 10 * GUESSES),
    ):
        yield
