import re

from django.urls import reverse

from annotation.agreement import urls as agreement
from annotation.consent import urls as consent
from annotation.judging import urls as judging
from annotation.speakers import urls as roster
from lexicon_app.lexicon import urls as lexicon
from tests.routes import routes


def test_only_linguists_reach_the_linguists_pages(
    signed_in, member, phone_of, project, session, entries, speakers
):
    ids = {"project_id": project.pk, "session_id": session.pk, "speaker_id": speakers[0].pk}
    ids |= {"entry_uuid": entries[0].uuid, "uuid": entries[0].uuid, "table": "judgments", "comparison_id": 1}
    ids |= dict.fromkeys(["lexeme_uuid", "sense_uuid", "change_uuid"], entries[0].uuid)
    ids |= {"judgment_id": 1, "first_card": 1, "last_card": 1, "action": "accept"}
    pages = {
        re.sub(r"<\w+:(\w+)>", lambda match: str(ids[match[1]]), route)
        for urls in (agreement, consent, judging, roster, lexicon)
        for route in routes(urls.urlpatterns, "/")
        if route.startswith("/projects/")
    } - {reverse("judge", args=[project.pk])}
    assert len(pages) > 20
    visitors = {
        403: signed_in(member("speaker-4", "speaker")),
        404: signed_in(member("outsider")),
        302: phone_of(speakers[0]),
    }
    for status, client in visitors.items():
        for page in pages:
            assert (client.get(page).status_code, client.post(page).status_code) == (status, status), page
