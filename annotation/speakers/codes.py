"""The codes that speakers join by."""

import secrets

from annotation.models import Speaker
from lexicon_app.errors import UserError
from lexicon_app.projects.credentials import digest, guess
from lexicon_app.storage.consent_notes import mark, note

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # without 0, O, 1, I and L, which look alike
_CODE_LENGTH = 8


def issue_code(speaker: Speaker) -> str:
    """It replaces the old one, and only its digest is kept."""
    if speaker.withdrawn:
        raise UserError(f"{speaker} has withdrawn, and so cannot join.")
    code = "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH))
    set_code(speaker, digest(code))
    return f"{code[:4]}-{code[4:]}"


def revoke_code(speaker: Speaker) -> None:
    set_code(speaker, None)


def set_code(speaker: Speaker, code_digest: str | None) -> None:
    speaker.code_digest = code_digest
    speaker.save(update_fields=["code_digest"])
    note(speaker.project, mark_of_code(speaker), content=code_digest or "")


def mark_of_code(speaker: Speaker) -> str:
    return mark(speaker.project, "judge", speaker.uuid, "code")


def speaker_with_code(code: str, *, address: str) -> Speaker:
    """Raises Speaker.DoesNotExist, or TooManyGuesses once `address` has guessed too often."""
    with guess(f"join {address}"):
        typed = "".join(filter(str.isalnum, code.upper()))
        return Speaker.objects.get(code_digest=digest(typed), withdrawn=False)
