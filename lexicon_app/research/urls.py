from django.urls import URLPattern, URLResolver, include, path
from rest_framework.routers import SimpleRouter

from lexicon_app.research import api, views

_comparison = [
    path("", views.comparison, name="comparison"),
    path("progress/", views.progress, name="comparison_progress"),
    path("scores.csv", views.scores, name="comparison_scores"),
    path("sentences/", views.sentence, name="comparison_sentences"),
    path("runs/<int:run_id>/", views.trial, name="trial"),
    path("cancel/", views.cancel, name="cancel_comparison"),
    path("remove/", views.remove, name="remove_comparison"),
]

_pages: list[URLPattern | URLResolver] = [
    path("", views.index, name="research"),
    path("<int:comparison_id>/", include(_comparison)),
    path("references/", views.reference_page, name="references"),
    path("tuning/", views.tunings, name="tunings"),
    path("tuning/<int:run_id>/", views.tuning, name="tuning"),
]

_router = SimpleRouter(use_regex_path=False)
_router.register("comparisons", api.Comparisons, "api-comparison")
_router.register("tunings", api.Tunings, "api-tuning")
_references = api.References.as_view({"get": "retrieve", "post": "upload", "delete": "destroy"})

urlpatterns = [
    path("projects/<int:project_id>/research/", include(_pages)),
    path("api/v1/projects/<int:project_id>/", include(_router.urls)),
    path("api/v1/projects/<int:project_id>/references/", _references),
]
