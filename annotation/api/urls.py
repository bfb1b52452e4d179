from django.urls import include, path
from rest_framework.routers import SimpleRouter

from annotation.api.decisions import DecisionViewSet
from annotation.api.figures import FiguresViewSet
from annotation.api.judgments import JudgmentViewSet
from annotation.api.sessions import CardViewSet, SessionViewSet
from annotation.api.speakers import SpeakerViewSet

router = SimpleRouter(use_regex_path=False)
router.register("speakers", SpeakerViewSet, "api-speaker")
router.register("sessions", SessionViewSet, "api-session")
router.register("cards", CardViewSet, "api-card")
router.register("judgments", JudgmentViewSet, "api-judgment")
router.register("decisions", DecisionViewSet, "api-decision")

_project = [
    *router.urls,
    path("agreement/", FiguresViewSet.as_view({"get": "agreement"}), name="api-agreement"),
    path("precision/", FiguresViewSet.as_view({"get": "precision"}), name="api-precision"),
]
urlpatterns = [path("projects/<int:project_id>/", include(_project))]
