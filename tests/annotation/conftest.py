import pytest
from django.test import Client

from annotation.judgments import record_judgment
from annotation.sessions import create_session
from annotation.speakers import add_speaker, issue_code
from tests.annotation.planted import plant


@pytest.fixture
def entries(project):
    return plant(project)


@pytest.fixture
def speakers(project):
    return [add_speaker(project, name=f"speaker-{number}") for number in (1, 2, 3)]


@pytest.fixture
def session(project, entries):
    return create_session(project, entries=entries)


@pytest.fixture
def judge(session):
    """Records a verdict, and leaves the entry up to date."""

    def record(speaker, entry, verdict, **details):
        judgment, _ = record_judgment(speaker, entry=entry.uuid, verdict=verdict, **details)
        entry.refresh_from_db()
        return judgment

    return record


@pytest.fixture
def phone_of():
    def join(*speakers):
        phone = Client()
        for speaker in speakers:
            assert phone.get("/join/", {"code": issue_code(speaker)}).status_code == 302
        return phone

    return join
