"""Every route of the site, taken from its URL configuration."""

import re

from django.urls import URLResolver, get_resolver

PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        yield from routes(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]


def fill(route, values):
    """`values` is by parameter name, alone or after the parts of the route that lead to it: `runs/pk`."""

    def value(match):
        path = f"/{route[: match.start()]}{match[1]}"
        return str(values[max((key for key in values if path.endswith(f"/{key}")), key=len)])

    return "/" + PARAMETER.sub(value, route)
