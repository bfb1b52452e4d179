from django.urls import path

from annotation.consent import views
from lexicon_app.web.routing import project_pages

urlpatterns = [
    project_pages(
        path("settings/consent/", views.page, name="consent"),
        path("settings/consent/change/", views.change, name="change_consent"),
        path("settings/consent/erase/", views.erase, name="erase"),
    )
]
