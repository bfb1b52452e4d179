"""Pages of a list, without the cost of counting it."""

from math import ceil
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from rest_framework.exceptions import NotFound
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

PAGE_SIZE = 50


class Page(NamedTuple):
    rows: list[Any]
    number: int
    more: bool
    following: int | None = None  # the id of the next page's first row, where rows come and go


def page_number(request: HttpRequest) -> int:
    text = request.GET.get("page", "")
    return max(int(text), 1) if text.isdecimal() and len(text) < 8 else 1


def page_of(request: HttpRequest, items: Any, size: int = PAGE_SIZE) -> Page:
    return _page_from(items, (page_number(request) - 1) * size, size)


def sifted_page(request: HttpRequest, items: QuerySet[Any], size: int) -> Page:
    """Of a list whose rows leave it while it is open. Next goes on from the first row that was not shown."""
    start = (page_number(request) - 1) * size
    if first := request.GET.get("from"):
        ids = [str(id) for id in items.values_list("pk", flat=True)[: start + size]]
        start = ids.index(first) if first in ids else start
    page = _page_from(items, start, size + 1)
    following = page.rows[size].pk if len(page.rows) > size else None
    return Page(page.rows[:size], ceil(start / size) + 1, following is not None, following)


def _page_from(items: Any, start: int, size: int) -> Page:
    span = slice(start, start + size + 1)
    if start and isinstance(items, QuerySet):
        # Skips by id alone, as the database otherwise works out every column of the skipped rows.
        rows = list(items.filter(pk__in=items.values("pk")[span]))
    else:
        rows = list(items[span])
    return Page(rows[:size], start // size + 1, len(rows) > size)


class Pages(PageNumberPagination):
    """Counting a long list costs more than reading a page of it, so it is done only when asked for."""

    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        size = self.get_page_size(request) or self.page_size
        rows, number, more, _ = page_of(request._request, queryset, size)
        if number > 1 and not rows:
            raise NotFound("The list has no such page.")
        count = None if more else (number - 1) * size + len(rows)
        url = request.build_absolute_uri()
        self.around = {
            "count": queryset.count() if more and request.query_params.get("count") == "true" else count,
            "next": replace_query_param(url, "page", number + 1) if more else None,
            "previous": replace_query_param(url, "page", number - 1) if number > 1 else None,
        }
        return rows

    def get_paginated_response(self, data: Any) -> Response:
        return Response(self.around | {"results": data})

    def get_paginated_response_schema(self, schema: Any) -> Any:
        described = super().get_paginated_response_schema(schema)
        described["properties"]["count"] |= {"nullable": True, "description": "See the `count` parameter."}
        return described

    def get_schema_operation_parameters(self, view: Any) -> Any:
        description = "Give `count` on every page. Otherwise it is null until the last."
        count = {"name": "count", "in": "query", "description": description, "schema": {"type": "boolean"}}
        return [*super().get_schema_operation_parameters(view), count]
