"""Figures that take a pass over a whole project, kept until the project changes."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar, cast

from django.core.cache import cache
from django.db import connection

T = TypeVar("T")


def cached(
    project: Any, name: str, compute: Callable[[], T], *, until: Literal["revision", "stamp"] = "revision"
) -> T:
    """`until` is the project's field whose change outdates them. Any process may have changed it."""
    version = type(project).objects.values_list(until, flat=True).get(pk=project.pk)
    database = hash(connection.settings_dict["NAME"])  # a scratch copy's revisions are not the site's
    key = f"{name}:{database}:{project.pk}:{project.uuid}:{version}"
    return cast(T, cache.get_or_set(key, compute, timeout=3600))
