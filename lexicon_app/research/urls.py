from django.urls import path

from lexicon_app.research import api, views
from lexicon_app.web.routing import project_api, project_pages, resource, under

_comparison = under(
    "<int:comparison_id>/",
    path("", views.comparison, name="comparison"),
    path("progress/", views.progress, name="comparison_progress"),
    path("scores.csv", views.scores, name="comparison_scores"),
    path("report.html", views.report, name="comparison_report"),
    path("sentences/", views.sentence, name="comparison_sentences"),
    path("runs/<int:run_id>/", views.trial, name="trial"),
    path("cancel/", views.cancel, name="cancel_comparison"),
    path("remove/", views.remove, name="remove_comparison"),
)

urlpatterns = [
    project_pages(
        path("research/", views.index, name="research"),
        under("research/", _comparison),
        path("research/references/", views.reference_page, name="references"),
        path("research/tuning/", views.tunings, name="tunings"),
        path("research/tuning/<int:run_id>/", views.tuning, name="tuning"),
    ),
    project_api(
        resource("comparisons", api.Comparisons, "api-comparison"),
        resource("tunings", api.Tunings, "api-tuning"),
        path(
            "references/", api.References.as_view({"get": "retrieve", "post": "upload", "delete": "destroy"})
        ),
    ),
]
