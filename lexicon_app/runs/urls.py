from django.urls import path

from lexicon_app.runs import api, views
from lexicon_app.web.routing import project_api, project_pages, resource, site_api

urlpatterns = [
    path("healthz", views.health, name="health"),
    project_pages(
        path("runs/", views.start, name="start_run"),
        path("runs/new/", views.start_with_options, name="new_run"),
        path("runs/<int:run_id>/", views.run, name="run"),
        path("runs/<int:run_id>/progress/", views.progress, name="run_progress"),
        path("runs/<int:run_id>/cancel/", views.cancel, name="cancel_run"),
        path("runs/<int:run_id>/choose/", views.choose, name="choose_run"),
        path("runs/<int:run_id>/remove/", views.remove, name="remove_run"),
    ),
    site_api(resource("models", api.Models, "api-model")),
    project_api(resource("runs", api.Runs, "api-run")),
]
