from django.urls import path

from annotation.speakers import api
from annotation.speakers.views import members, recording_list, speakers, spoken_words
from lexicon_app.web.routing import project_api, project_pages, resource, under

urlpatterns = [
    project_pages(
        path("sessions/speakers/", speakers.index, name="speakers"),
        path("sessions/speakers/<int:speaker_id>/", speakers.detail, name="speaker"),
        path("sessions/speakers/<int:speaker_id>/record/", recording_list.page, name="speaker_recording"),
        path("settings/members/place/", members.place, name="give_place"),
        under(
            "lexicon/<uuid:entry_uuid>/spoken/",
            path("", spoken_words.spoken, name="spoken_word"),
            path("record/", spoken_words.record, name="record_word"),
            path("remove/", spoken_words.remove_recording, name="remove_word"),
        ),
    ),
    project_api(resource("speakers", api.SpeakerViewSet, "api-speaker")),
]
