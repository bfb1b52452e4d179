from django.urls import include, path

handler403 = "lexicon_app.views.problems.forbidden"
handler404 = "lexicon_app.views.problems.not_found"

urlpatterns = [
    path("", include("lexicon_app.views.urls")),
    path("", include("annotation.urls")),
    path("", include("lexicon_app.research.urls")),
    path("", include("annotation.pooling_views")),
    path("api/v1/", include("lexicon_app.api.urls")),
    path("api/v1/", include("annotation.api.urls")),
]
