from django.urls import include, path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import SimpleRouter

from lexicon_app.api import (
    archives,
    corpora,
    entries,
    inventory,
    materials,
    projects,
    runs,
    spelling,
    tokens,
    utterances,
)

site = SimpleRouter(use_regex_path=False)
site.register("tokens", tokens.Tokens, "api-token")
site.register("models", runs.Models, "api-model")
site.register("projects", projects.Projects, "api-project")

project = SimpleRouter(use_regex_path=False)
project.register("corpora", corpora.Corpora, "api-corpus")
project.register("utterances", utterances.Utterances, "api-utterance")
project.register("word-lists", materials.WordLists, "api-word-list")
project.register("recordings", materials.Recordings, "api-recording")
project.register("runs", runs.Runs, "api-run")
project.register("entries", entries.Entries, "api-entry")
project.register("exports", entries.Exports, "api-export")

singles = [
    path("archive/", archives.Archive.as_view({"get": "retrieve"})),
    path("spelling/", spelling.Spelling.as_view({"get": "retrieve", "post": "learn", "put": "correct"})),
    path("inventory/", inventory.Inventory.as_view({"get": "retrieve", "patch": "partial_update"})),
    path("inventory/profile/", inventory.Inventory.as_view({"get": "profile", "post": "import_profile"})),
]

urlpatterns = [
    *site.urls,
    path("projects/import/", archives.Import.as_view()),
    path("projects/<int:project_id>/", include([*project.urls, *singles])),
    path("schema/", SpectacularAPIView.as_view(), name="api_schema"),
    path("docs/", TemplateView.as_view(template_name="api_docs.html"), name="api_docs"),
]
