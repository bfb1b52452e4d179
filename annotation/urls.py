from django.urls import URLPattern, URLResolver, include, path

from annotation.views import agreement, consent, entries, judging, phone, sessions, speakers

_entry = [
    path("decide/", entries.decide, name="decide_entry"),
    path("edit/", entries.edit, name="edit_entry"),
    path("merge/", entries.merge, name="merge_entry"),
    path("unmerge/", entries.unmerge, name="unmerge_entry"),
    path("spoken/", entries.spoken, name="spoken_word"),
    path("spoken/record/", entries.record, name="record_word"),
    path("spoken/remove/", entries.remove_recording, name="remove_word"),
]

_project: list[URLPattern | URLResolver] = [
    path("judge/", judging.as_member, name="judge"),
    path("sessions/", sessions.index, name="sessions"),
    path("sessions/quick/", sessions.quick, name="quick_session"),
    path("sessions/new/", sessions.new, name="new_session"),
    path("sessions/<int:session_id>/", sessions.detail, name="session"),
    path("sessions/<int:session_id>/progress/", sessions.progress, name="session_progress"),
    path("sessions/<int:session_id>/close/", sessions.close, name="close_session"),
    path("sessions/speakers/", speakers.index, name="speakers"),
    path("sessions/speakers/time.csv", speakers.time, name="time_csv"),
    path("sessions/speakers/<int:speaker_id>/", speakers.detail, name="speaker"),
    path("sessions/speakers/<int:speaker_id>/code/", speakers.new_code, name="speaker_code"),
    path("sessions/speakers/<int:speaker_id>/revoke/", speakers.revoke, name="revoke_code"),
    path("sessions/disagreements/", entries.disagreements, name="disagreements"),
    path("agreement/", agreement.page, name="agreement"),
    path("agreement/<slug:table>.csv", agreement.table, name="agreement_csv"),
    path("lexicon/add/", entries.add, name="add_entry"),
    path("lexicon/<uuid:entry_uuid>/", include(_entry)),
    path("settings/consent/", consent.page, name="consent"),
    path("settings/consent/change/", consent.change, name="change_consent"),
    path("settings/consent/erase/", consent.erase, name="erase"),
]

# The address names the speaker and any assistant, so a queued verdict can only be credited to them.
_seat = [
    path("", judging.page, name="cards"),
    path("deck/", judging.deck, name="deck"),
    path("verdicts/", judging.verdict, name="verdicts"),
    path("audio/<int:card_id>/", judging.word, name="card_word"),
    path("audio/<int:card_id>/<int:utterance_id>/", judging.example, name="card_example"),
]

urlpatterns = [
    path("projects/<int:project_id>/", include(_project)),
    path("join/", phone.join, name="join"),
    path("join/leave/", phone.leave, name="leave_phone"),
    path("judge/<uuid:speaker_uuid>/", include(_seat)),
    path("judge/<uuid:speaker_uuid>/with/<int:assistant_id>/", include(_seat)),
]
