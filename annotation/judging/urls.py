from django.urls import path

from annotation.judging.api import phone
from annotation.judging.api.decisions import DecisionViewSet
from annotation.judging.api.judgments import JudgmentViewSet
from annotation.judging.api.sessions import CardViewSet, SessionViewSet
from annotation.judging.views import (
    adjudication,
    cards,
    hand_over,
    inbox,
    joining,
    sending,
    sessions,
    speakers,
)
from lexicon_app.web.routing import project_api, project_pages, resource, under

# The address names the speaker and any assistant, so a queued verdict can only be credited to them.
_seat = [
    path("", cards.page, name="cards"),
    path("deck/", phone.deck, name="deck"),
    path("renewed/", phone.renewed, name="renewed_cards"),
    path("verdicts/", phone.verdict, name="verdicts"),
    path("notes/", phone.spoken_note, name="spoken_notes"),
    path("audio/<int:card_id>/", phone.word, name="card_word"),
    path("audio/<int:card_id>/<int:utterance_id>/", phone.example, name="card_example"),
]

urlpatterns = [
    project_pages(
        path("judge/", cards.as_member, name="judge"),
        path("sessions/", sessions.index, name="sessions"),
        path("sessions/quick/", sessions.quick, name="quick_session"),
        path("sessions/new/", sessions.new, name="new_session"),
        path("sessions/<int:session_id>/", sessions.detail, name="session"),
        path("sessions/<int:session_id>/progress/", sessions.progress, name="session_progress"),
        path("sessions/<int:session_id>/close/", sessions.close, name="close_session"),
        path("sessions/speakers/time.csv", speakers.time, name="time_csv"),
        path("sessions/speakers/<int:speaker_id>/code/", speakers.new_code, name="speaker_code"),
        path("sessions/speakers/<int:speaker_id>/revoke/", speakers.revoke, name="revoke_code"),
        path("sessions/inbox/", inbox.page, name="inbox"),
        path("sessions/inbox/<int:judgment_id>/", inbox.handle, name="handle_remark"),
        path("sessions/inbox/<int:judgment_id>/spoken/", inbox.spoken_note, name="spoken_note"),
        path("sessions/send/", sending.send, name="send_rows"),
        path(
            "sessions/<int:session_id>/unsend/<int:first_card>/<int:last_card>/",
            sending.unsend,
            name="unsend_rows",
        ),
        path("sessions/disagreements/", adjudication.disagreements, name="disagreements"),
        path("lexicon/<uuid:entry_uuid>/decide/", adjudication.decide, name="decide_entry"),
    ),
    path("join/", joining.join, name="join"),
    path("join/leave/", joining.leave, name="leave_phone"),
    *(path(hand_over.PAGE[1:] + name, hand_over.kept, {"name": name}) for name in hand_over.FILES),
    under("judge/<uuid:speaker_uuid>/", *_seat),
    under("judge/<uuid:speaker_uuid>/with/<int:assistant_id>/", *_seat),
    project_api(
        resource("sessions", SessionViewSet, "api-session"),
        resource("cards", CardViewSet, "api-card"),
        resource("judgments", JudgmentViewSet, "api-judgment"),
        resource("decisions", DecisionViewSet, "api-decision"),
    ),
]
