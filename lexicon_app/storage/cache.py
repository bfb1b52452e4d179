"""Figures that take a pass over a whole project, kept until the project changes."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar, cast

from django.core.cache import cache

T = TypeVar("T")


def cached(
    project: Any, name: str, compute: Callable[[], T], *, until: Literal["revision", "stamp"] = "revision"
) -> T:
    """`until` is the project's field whose change outdates them. Any process may have changed it."""
    version = type(project).objects.values_list(until, flat=True).get(pk=project.pk)
    return cast(T, cache.get_or_set(f"{name}:{project.pk}:{project.uuid}:{version}", compute, timeout=3600))
