"""Reading what a button, a link or an upload sent."""

from typing import Any

from django.core.files import File
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import Http404
from django.shortcuts import get_object_or_404

from lexicon_app.errors import UserError
from lexicon_app.formats.limits import MAX_BYTES
from lexicon_app.formats.source import clean


def cleaned(form: BaseForm) -> dict[str, Any]:
    """For a form that has no page of its own to show its errors on."""
    if not form.is_valid():
        faults = [f"{field.label}: {field.errors[0]}" for field in form if field.errors]
        raise UserError(" ".join([*faults, *map(str, form.non_field_errors())]))
    return form.cleaned_data


def row_with_id(rows: QuerySet, text: str) -> Any:
    if not text.isdecimal() or len(text) > 18:
        raise Http404
    return get_object_or_404(rows, pk=int(text))


def name_and_bytes(file: File) -> tuple[str, bytes]:
    """An upload's name, and its bytes or just enough of them for a reader to refuse it."""
    return clean(str(file.name))[:240], file.read(MAX_BYTES + 1)
