from django.urls import include, path

handler400 = "lexicon_app.web.problems.bad_request"
handler403 = "lexicon_app.web.problems.forbidden"
handler404 = "lexicon_app.web.problems.not_found"

urlpatterns = [
    path("", include("lexicon_app.web.urls")),
    path("", include("lexicon_app.projects.urls")),
    path("", include("lexicon_app.texts.urls")),
    path("", include("lexicon_app.lexicon.urls")),
    path("", include("lexicon_app.runs.urls")),
    path("", include("lexicon_app.spelling.urls")),
    path("", include("lexicon_app.languages.urls")),
    path("", include("lexicon_app.exports.urls")),
    path("", include("lexicon_app.archives.urls")),
    path("", include("lexicon_app.research.urls")),
    path("", include("annotation.speakers.urls")),
    path("", include("annotation.judging.urls")),
    path("", include("annotation.agreement.urls")),
    path("", include("annotation.consent.urls")),
]
