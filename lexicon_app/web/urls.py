from django.urls import path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView

from lexicon_app.web.routing import site_api

urlpatterns = [
    site_api(
        path("schema/", SpectacularAPIView.as_view(), name="api_schema"),
        path("docs/", TemplateView.as_view(template_name="web/api_docs.html"), name="api_docs"),
    )
]
