from django.urls import path

from lexicon_app.archives import api, views
from lexicon_app.web.routing import project_api, project_pages, site_api

urlpatterns = [
    path("import/", views.import_archive, name="import_archive"),
    path("backups/", views.backups, name="backups"),
    path("backups/download/", views.download_backup, name="download_backup"),
    project_pages(
        path("settings/archive/", views.archive, name="archive"),
        path("settings/archive/download/", views.download_archive, name="download_archive"),
    ),
    site_api(path("projects/import/", api.Import.as_view())),
    project_api(path("archive/", api.Archive.as_view({"get": "retrieve"}))),
]
