import gc
import os
from contextlib import closing

import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.test import Client
from django.urls import reverse
from hypothesis.internal.conjecture import providers
from rest_framework.test import APIClient

from annotation.judging.judgments import record_judgment
from annotation.judging.sessions import create_session
from annotation.speakers.codes import issue_code
from annotation.speakers.roster import add_speaker
from lexicon_app.formats.documents import Record
from lexicon_app.models import Membership
from lexicon_app.projects.accounts import create_token
from lexicon_app.projects.lifecycle import create_project
from lexicon_app.runs import lifecycle
from lexicon_app.runs.workers.celery import run_task
from lexicon_app.texts.imports import import_records
from tests.leases import Lease
from tests.planted import plant
from tests.sample import sample_rows
from tests.servers import Postgres, Redis, Site

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Hypothesis draws on the literals of whichever modules are loaded, which would undo the tests' seeds.
providers._get_local_constants = lambda: providers._local_constants
gc.set_threshold(20_000)  # as the `fieldlex` command does
SLOW = ("tests/browser/", "tests/test_installation", "tests/machine/", "tests/security/", "tests/faults/")


def pytest_collection_modifyitems(items):
    """Slow files first, so that the workers end together."""
    items.sort(key=lambda item: not item.nodeid.startswith(SLOW))


@pytest.fixture(autouse=True)
def own_files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"
    cache.clear()


@pytest.fixture
def owner(db):
    return User.objects.create_user("owner", password="a long password")


@pytest.fixture
def project(owner):
    return create_project(owner, name="Test project")


@pytest.fixture
def member(project):
    """Makes a user with a role in the project, or an outsider with none."""

    def make(name, role=None):
        user = User.objects.create_user(name, password="a long password")
        if role:
            Membership.objects.create(project=project, user=user, role=role)
        return user

    return make


@pytest.fixture
def signed_in():
    def make(user):
        client = Client()
        client.force_login(user)
        return client

    return make


@pytest.fixture
def site(signed_in, owner):
    return signed_in(owner)


@pytest.fixture
def api_for():
    return lambda user: APIClient(headers={"Authorization": f"Token {create_token(user, 'test')[1]}"})


@pytest.fixture
def api(api_for, owner):
    return api_for(owner)


@pytest.fixture
def corpus(project):
    """The first 150 sentences of the sample."""
    records = [
        Record(transcription, translation, id) for id, transcription, translation, _ in sample_rows()[:150]
    ]
    return import_records(project, name="sample.tsv", records=records).corpus


@pytest.fixture
def finish(monkeypatch):
    """Works on a queued run now, with no heartbeat: its thread cannot see a test's transaction."""
    monkeypatch.setattr("lexicon_app.runs.workers.attempts.BEAT", 600)

    def work(run):
        run_task.apply([run.pk], throw=True)
        run.refresh_from_db()
        run.project.refresh_from_db()
        return run

    return work


@pytest.fixture
def run(project, corpus, finish):
    """A finished run of the default model."""
    run = finish(lifecycle.start_run(project))
    assert run.status == "done", run.error
    project.refresh_from_db()
    return run


@pytest.fixture(scope="session")
def postgres():
    with closing(Postgres()) as server:
        yield server


@pytest.fixture
def redis():
    with closing(Redis()) as server:
        yield server


@pytest.fixture
def laptop(tmp_path):
    """A running site on SQLite, with its own worker and no account yet."""
    with closing(Site(tmp_path / "laptop").migrated()) as site:
        yield site.start().wait_for_worker()


@pytest.fixture
def server(tmp_path, postgres, redis):
    """A running site on PostgreSQL and Redis, with a Celery worker as `.worker`."""
    with closing(
        Site(tmp_path / "server", DATABASE_URL=postgres.migrated_database(), REDIS_URL=redis.url)
    ) as site:
        site.start()
        site.worker = site.spawn("worker")
        yield site.wait_for_worker()


@pytest.fixture
def lease(live_server, settings):
    settings.LAN, settings.ALLOWED_HOSTS = True, ["*"]
    with closing(Lease(live_server.thread.port)) as lease:
        yield lease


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


@pytest.fixture
def press(site, project):
    return lambda route, entry, **fields: site.post(
        reverse(route, args=[project.pk, entry.uuid]), fields, follow=True
    )
