"""The beginnings that addresses share."""

from django.urls import URLPattern, URLResolver, include, path
from rest_framework.routers import SimpleRouter
from rest_framework.viewsets import ViewSetMixin

Route = URLPattern | URLResolver


def under(prefix: str, *routes: Route) -> URLResolver:
    return path(prefix, include(list(routes)))


def project_pages(*routes: Route) -> URLResolver:
    return under("projects/<int:project_id>/", *routes)


def site_api(*routes: Route) -> URLResolver:
    return under("api/v1/", *routes)


def project_api(*routes: Route) -> URLResolver:
    return site_api(project_pages(*routes))


def resource(prefix: str, views: type[ViewSetMixin], name: str) -> URLResolver:
    router = SimpleRouter(use_regex_path=False)
    router.register(prefix, views, name)
    return under("", *router.urls)
