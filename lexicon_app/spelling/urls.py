from django.urls import path

from lexicon_app.spelling import api, views
from lexicon_app.web.routing import project_api, project_pages

urlpatterns = [
    project_pages(
        path("lexicon/spelling/", views.spelling, name="spelling"),
    ),
    project_api(
        path("spelling/", api.Spelling.as_view({"get": "retrieve", "post": "learn", "put": "correct"}))
    ),
]
