"""What a project's archive holds: every model that belongs to a project, but nothing that lets anyone in."""

from typing import Any

from django.apps import apps

from lexicon_app.archives.schema import label
from lexicon_app.models import Invitation, Membership, Project

# They belong to a project, but are about this site's accounts.
LEFT_OUT = {label(Membership), label(Invitation)}


def carried() -> dict[Any, str]:
    """Each model, with the lookup that leads from it to its project."""
    paths: dict[Any, str] = {Project: "pk"}
    candidates = [
        model for model in apps.get_models(include_auto_created=True) if label(model) not in LEFT_OUT
    ]
    while found := {
        model: f"{field.name}__{paths[field.related_model]}"
        for model in candidates
        for field in reversed(model._meta.concrete_fields)
        if model not in paths and field.related_model in paths and not field.null
    }:
        paths |= found
    return paths


def withheld(model: Any) -> list[str]:
    """The fields that are emptied: secrets, and references to accounts."""
    inside = carried()
    fields = model._meta.concrete_fields
    outward = [field.name for field in fields if field.is_relation and field.related_model not in inside]
    return outward + getattr(model, "SECRETS", [])
