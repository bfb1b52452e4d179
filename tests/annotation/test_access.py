import re

from django.urls import reverse

from annotation import urls


def routes(patterns, prefix=""):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield "/" + prefix + str(pattern.pattern)


def test_only_linguists_reach_the_linguists_pages(
    signed_in, member, phone_of, project, session, entries, speakers
):
    ids = {"project_id": project.pk, "session_id": session.pk, "speaker_id": speakers[0].pk}
    ids |= {"entry_uuid": entries[0].uuid, "table": "judgments"}
    pages = {
        re.sub(r"<\w+:(\w+)>", lambda match: str(ids[match[1]]), route)
        for route in routes(urls.urlpatterns)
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
