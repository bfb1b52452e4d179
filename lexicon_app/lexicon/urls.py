from django.urls import path

from lexicon_app.lexicon import api
from lexicon_app.lexicon.views import browsing, editing
from lexicon_app.web.routing import project_api, project_pages, resource

urlpatterns = [
    project_pages(
        path("lexicon/", browsing.lexicon, name="lexicon"),
        path("lexicon/words/", browsing.words, name="words"),
        path("lexicon/add/", editing.add, name="add_entry"),
        path("lexicon/<uuid:uuid>/", browsing.entry, name="entry"),
        path("lexicon/<uuid:entry_uuid>/edit/", editing.edit, name="edit_entry"),
        path("lexicon/<uuid:entry_uuid>/merge/", editing.merge, name="merge_entry"),
        path("lexicon/<uuid:entry_uuid>/unmerge/", editing.unmerge, name="unmerge_entry"),
    ),
    project_api(resource("entries", api.Entries, "api-entry")),
]
