"""Uploads and recordings, stored under the hash of their content."""

import hashlib
import os
import uuid
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import models


class ContentStorage(FileSystemStorage):
    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    def _save(self, name: str, content: Any) -> str:
        """A name promises its content, so the file takes it only once it is whole and on the disk."""
        partial = Path(self.path(f"{uuid.uuid4().hex}.partial"))
        partial.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.writelines(content.chunks())
                file.flush()
                os.fsync(file.fileno())
            partial.replace(self.path(name))
        finally:
            partial.unlink(missing_ok=True)
        return name


def content_name(content: File | bytes) -> str:
    digest = hashlib.sha256()
    for chunk in [content] if isinstance(content, bytes) else content.chunks():
        digest.update(chunk)
    return digest.hexdigest()


def store(content: File | bytes) -> str:
    """The name to put in a FileField."""
    name = content_name(content)
    if not default_storage.exists(name):
        default_storage.save(name, ContentFile(content) if isinstance(content, bytes) else content)
    return name


def load(name: str | None) -> bytes:
    with default_storage.open(name or "") as file:
        return file.read()


def names_in_use() -> set[str]:
    return {
        name
        for model in apps.get_models()
        for field in model._meta.fields
        if isinstance(field, models.FileField)
        for name in model._default_manager.values_list(field.name, flat=True)
        if name
    }


def release(names: Iterable[str | None]) -> None:
    """Delete those of the files that no row refers to. Call it once the rows' removal is committed."""
    for name in set(filter(None, names)) - names_in_use():
        default_storage.delete(name)
