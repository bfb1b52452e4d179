"""Figures that take a pass over a whole project, kept until the project changes."""

from collections.abc import Callable
from typing import Literal, TypeVar, cast

from django.core.cache import cache

from lexicon_app.models import Project

T = TypeVar("T")


def remembered(
    project: Project, name: str, compute: Callable[[], T], *, until: Literal["revision", "stamp"] = "revision"
) -> T:
    """`until` is the field whose change outdates them. It is read afresh, as any process can change it."""
    version = Project.objects.values_list(until, flat=True).get(pk=project.pk)
    return cast(T, cache.get_or_set(f"{name}:{project.pk}:{project.uuid}:{version}", compute, timeout=3600))
