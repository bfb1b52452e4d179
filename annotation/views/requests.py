"""Reading what a button or a link sent."""

from typing import Any

from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import Http404
from django.shortcuts import get_object_or_404

from lexicon_app.errors import UserError


def cleaned(form: BaseForm) -> dict[str, Any]:
    """For a form that has no page of its own to show its errors on."""
    if not form.is_valid():
        raise UserError(" ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()))
    return form.cleaned_data


def row_with_id(rows: QuerySet, text: str) -> Any:
    if not text.isdecimal() or len(text) > 18:
        raise Http404
    return get_object_or_404(rows, pk=int(text))
