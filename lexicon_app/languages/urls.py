from django.urls import path

from lexicon_app.languages import views
from lexicon_app.web.routing import project_pages

urlpatterns = [project_pages(path("settings/languages/", views.languages, name="languages"))]
