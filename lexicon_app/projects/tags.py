"""Links between the parts of a project."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def tab(context: Any, route: str, label: str) -> str:
    """A link to a part of the project, marked while the page lies under it."""
    url = reverse(route, args=[context["project"].pk])
    path = context["request"].path
    if route == "project":
        return _link(url, label, path == url or path.startswith(f"{url}runs/"))
    return _link(url, label, path.startswith(url))


@register.simple_tag(takes_context=True)
def subtab(context: Any, route: str, label: str, *pages: str) -> str:
    """`pages` are the other routes that belong under it."""
    current = context["request"].resolver_match.url_name in (route, *pages)
    return _link(reverse(route, args=[context["project"].pk]), label, current)


def _link(url: str, label: str, current: bool) -> str:
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, "page" if current else "false", label)
