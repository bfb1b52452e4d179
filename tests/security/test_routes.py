"""Every route and method, as each kind of person who must not get through."""

import re
from contextlib import contextmanager

import pytest
from django.db import connection, transaction
from django.test import Client
from django.utils.encoding import force_str

from annotation.speakers.codes import issue_code
from lexicon_app.projects.lifecycle import create_project
from tests.routes import fill, routes

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
PROJECT = "projects/<int:project_id>/"
PUBLIC = r"healthz|sign-in/|sign-out/|join/.*|(setup|invitation|reset)/.*|api/v1/(schema|docs|tokens)/"
ANY_ACCOUNT = r"|sample/|import/|account/.*|api/v1/(models|projects|projects/import)/"
SPEAKERS = rf"{PROJECT}(judge/)?|api/v1/{PROJECT}(cards/|judgments/)?"
OWNERS = rf"(api/v1/)?{PROJECT}(settings/(erase|members/.+|consent/erase|archive.*)|archive)/"
ADMINISTRATOR = r"backups/.*"
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "?(lexicon_app|annotation|auth)_(?!attempt)')


@contextmanager
def undone():
    """Yields the statements that changed data."""
    writes = []

    def note(execute, sql, *arguments):
        result = execute(sql, *arguments)
        if WRITE.match(force_str(sql)) and arguments[-1]["cursor"].rowcount:
            writes.append(sql)
        return result

    with transaction.atomic(), connection.execute_wrapper(note):
        yield writes
        transaction.set_rollback(True)


def walk(client, values, wanted=lambda route: True):
    """Each route and method, with its response and what it wrote."""
    cookies = client.cookies.output(header="")
    for route in filter(wanted, routes()):
        for method in METHODS:
            with undone() as writes:
                response = client.generic(method, fill(route, values), "{}", "application/json")
            client.cookies.load(cookies)
            yield route, method, response, writes


def refused(response):
    return response.status_code in (401, 403, 404, 405, 415) or response.get("Location", "").startswith(
        "/sign-in/"
    )


def assert_kept_out(client, values, allowed, private):
    for route, method, response, writes in walk(client, values):
        assert response.status_code != 500, f"{method} {route}"
        if not re.fullmatch(allowed, route):
            assert refused(response) and not writes, f"{method} {route}: {response.status_code}"
        assert not [text for text in private if text.encode() in response.getvalue()], f"{method} {route}"


@pytest.fixture
def verdicts():
    return ["private-name", "private-note", "private-token", '"confidence":', '"rank":']


@pytest.fixture
def everything(full, project, verdicts):
    return [*verdicts[:3], project.name, full.utterance.translation, str(full.entry.uuid)]


def test_the_walk_reaches_real_things(site, owner, full):
    owner.is_superuser = True
    owner.save()
    unreachable = {
        route for route in routes() if site.get(fill(route, full.values)).status_code in (403, 404)
    }
    # Erasing needs a query, and only the speaker may sit in their own seat.
    assert not [route for route in unreachable if not re.match(r"judge/(?!.*/with/)|.*consent/erase/", route)]


def test_an_outsider(full, everything):
    assert_kept_out(Client(), full.values, PUBLIC, everything)


def test_a_phone_that_joined_as_someone_else(full, everything):
    phone = Client()
    assert phone.get("/join/", {"code": issue_code(full.bystander)}).status_code == 302
    assert_kept_out(phone, full.values, PUBLIC, everything)


def test_another_projects_owner(full, everything, member, signed_in):
    stranger = member("stranger")
    client, own = signed_in(stranger), create_project(stranger, name="Their own")
    assert_kept_out(client, full.values, rf"{PUBLIC}|{ANY_ACCOUNT}", everything)
    # Through their own project's address, with this project's ids.
    naming_a_thing = re.compile(rf".*{PROJECT}.*<(int|uuid):").match
    for route, method, response, writes in walk(client, full.values | {"project_id": own.pk}, naming_a_thing):
        gone = response.get("Location") == f"/projects/{own.pk}/texts/"  # as for a preview that is over
        assert (gone or response.status_code in (400, 404, 405)) and not writes, f"{method} {route}"
        assert not [text for text in everything if text.encode() in response.getvalue()], f"{method} {route}"


def test_a_speaker(full, verdicts, signed_in):
    assert_kept_out(signed_in(full.colleague), full.values, rf"{PUBLIC}|{ANY_ACCOUNT}|{SPEAKERS}", verdicts)
    assert signed_in(full.colleague).patch(fill(f"api/v1/{PROJECT}", full.values)).status_code == 403


def test_a_linguist(full, signed_in):
    beyond = re.compile(rf"{OWNERS}|{ADMINISTRATOR}|judge/.*|api/v1/tokens/.+").fullmatch
    for route, method, response, writes in walk(signed_in(full.linguist), full.values):
        assert response.status_code != 500, f"{method} {route}"
        if beyond(route):
            assert refused(response) and not writes, f"{method} {route}"
        elif method == "GET":
            assert response.status_code not in (401, 403, 404), route


def test_nothing_changes_without_a_csrf_token_or_by_a_link(full, owner):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(owner)
    browser.get(fill(f"{PROJECT}judge/", full.values))  # a member's first visit enrols them as a judge
    browser.get(fill(f"{PROJECT}sessions/speakers/", full.values))
    # A waiting file's first preview notes its tiers, so that it is added as it was shown.
    browser.get(fill(f"{PROJECT}texts/preview/", full.values), follow=True)
    for route, method, response, writes in walk(browser, full.values):
        assert not writes and (method == "GET" or refused(response)), f"{method} {route}"


def test_every_page_has_a_strict_policy(site, full):
    for route in routes():
        response = site.get(fill(route, full.values))
        policy = response["Content-Security-Policy"]
        assert policy.startswith("default-src 'self'") and "unsafe" not in policy
        saved = response.get("Content-Disposition", "").startswith("attachment")  # it carries its styles
        if "html" in response.get("Content-Type", "") and not saved:
            assert not re.search(
                rb"<script(?![^>]* src=)(?![^>]*/json)|<style| style=| on\w+=", response.getvalue()
            ), route
