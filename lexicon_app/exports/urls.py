from django.urls import path

from lexicon_app.exports import api, views
from lexicon_app.web.routing import project_api, project_pages, resource

urlpatterns = [
    project_pages(
        path("lexicon/export/", views.exports, name="exports"),
        path("lexicon/export-counts/", views.counts, name="export_counts"),
        path("lexicon/edition/", views.edition, name="edition"),
        path("lexicon/export/<slug:name>/", views.export_file, name="export"),
    ),
    project_api(resource("exports", api.Exports, "api-export")),
]
