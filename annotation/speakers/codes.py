"""The codes that speakers join by."""

import secrets

from annotation.models import Speaker
from lexicon_app.errors import UserError
from lexicon_app.projects.credentials import digest, guess

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # without 0, O, 1, I and L, which look alike
_CODE_LENGTH = 8


def issue_code(speaker: Speaker) -> str:
    """It replaces the old one, and only its digest is kept."""
    if speaker.withdrawn:
        raise UserError(f"{speaker} has withdrawn, and so cannot join.")
    code = "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH))
    speaker.code_digest = digest(code)
    speaker.save(update_fields=["code_digest"])
    return f"{code[:4]}-{code[4:]}"


def revoke_code(speaker: Speaker) -> None:
    speaker.code_digest = None
    speaker.save(update_fields=["code_digest"])


def speaker_with_code(code: str, *, address: str) -> Speaker:
    """Raises Speaker.DoesNotExist, or TooManyGuesses once `address` has guessed too often."""
    with guess(f"join {address}"):
        typed = "".join(filter(str.isalnum, code.upper()))
        return Speaker.objects.get(code_digest=digest(typed), withdrawn=False)
