from django.urls import path

from annotation.agreement.api.figures import FiguresViewSet
from annotation.agreement.api.pooling import Pooling
from annotation.agreement.views import figures, pooling
from lexicon_app.web.routing import project_api, project_pages

urlpatterns = [
    project_pages(
        path("agreement/", figures.page, name="agreement"),
        path("agreement/<slug:table>.csv", figures.table, name="agreement_csv"),
        path("research/<int:comparison_id>/judging/", pooling.page, name="comparison_judging"),
    ),
    project_api(
        path("agreement/", FiguresViewSet.as_view({"get": "agreement"}), name="api-agreement"),
        path("precision/", FiguresViewSet.as_view({"get": "precision"}), name="api-precision"),
        path("sessions/<int:pk>/snapshot/", FiguresViewSet.as_view({"get": "snapshot"})),
        path("comparisons/<int:comparison_id>/session/", Pooling.as_view({"post": "pool"})),
        path("comparisons/<int:comparison_id>/precision/", Pooling.as_view({"get": "precision"})),
    ),
]
