"""Pages of a list, without the cost of counting it."""

from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest

PAGE_SIZE = 50


class Page(NamedTuple):
    rows: list[Any]
    number: int
    more: bool


def page_number(request: HttpRequest) -> int:
    text = request.GET.get("page", "")
    return max(int(text), 1) if text.isdecimal() and len(text) < 8 else 1


def page_of(request: HttpRequest, items: Any, size: int = PAGE_SIZE) -> Page:
    number = page_number(request)
    span = slice((number - 1) * size, number * size + 1)
    if number > 1 and isinstance(items, QuerySet):
        # Or the database works out every column of the rows that it skips.
        rows = list(items.filter(pk__in=items.values("pk")[span]))
    else:
        rows = list(items[span])
    return Page(rows[:size], number, len(rows) > size)
