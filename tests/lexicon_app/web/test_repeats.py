import copy
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import User
from django.core.cache import caches
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse

from lexicon_app.models import Project
from lexicon_app.projects import accounts
from tests.servers import PASSWORD

NEW_PROJECT = {"name": "Another", "gloss_tag": "en"}


@pytest.fixture
def browser(owner):
    client = Client(enforce_csrf_checks=True, headers={"Accept": "text/html"})
    client.force_login(owner)
    return client


def form_on(browser, url, **fields):
    return fields | {"csrfmiddlewaretoken": str(browser.get(url).context["csrf_token"])}


def twin(browser):
    """The same browser, if it drops the first answer with its cookies."""
    other = Client(enforce_csrf_checks=True, headers={"Accept": "text/html"})
    other.cookies = copy.deepcopy(browser.cookies)
    return other


@pytest.mark.django_db(transaction=True)
def test_two_clicks_at_once_make_one_project(browser):
    form, together = form_on(browser, "/", **NEW_PROJECT), threading.Barrier(2)

    def click(client):
        together.wait()
        try:
            return client.post("/", form)["Location"]
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(click, [browser, twin(browser)])) == {f"/projects/{Project.objects.get().pk}/"}
    browser.post("/", form_on(browser, "/", **NEW_PROJECT))
    assert Project.objects.count() == 2


@pytest.mark.parametrize("takes_cookies", [True, False])
def test_a_double_click_on_a_new_account_signs_it_in(db, takes_cookies):
    first, link = twin(Client()), accounts.setup_path()
    form = form_on(first, link, username="owner", password1=PASSWORD, password2=PASSWORD)
    second = first if takes_cookies else twin(first)
    first.post(link, form)
    assert (
        "Start a project" in second.get(second.post(link, form)["Location"]).text
        and User.objects.count() == 1
    )


def test_reloading_shows_the_same_token_which_is_not_readable_on_disk(browser, owner, settings):
    form = form_on(browser, "/account/", name="script")
    page = browser.post("/account/", form).text
    browser.post("/", form_on(browser, "/", **NEW_PROJECT))  # in another tab
    assert browser.post("/account/", form).text == page and owner.api_tokens.count() == 1
    secret = re.search(r'id="secret" readonly value="(.+?)"', page)[1]
    stored = b"".join(path.read_bytes() for path in settings.DATA_DIR.glob("forms/*"))
    session = browser.cookies[settings.SESSION_COOKIE_NAME].value
    assert stored and secret.encode() not in stored and session.encode() not in stored
    browser.post("/sign-out/", form_on(browser, "/account/"))
    assert secret not in browser.post("/account/", form).text


def test_a_reload_after_a_restart_makes_no_second_token(browser, owner):
    form = form_on(browser, "/account/", name="script")
    browser.post("/account/", form)
    caches["answers"].clear()
    assert "was sent before" in browser.post("/account/", form).text and owner.api_tokens.count() == 1


def test_doing_undoing_and_redoing_from_one_page_are_three_changes(browser, project):
    url = reverse("settings", args=[project.pk])
    form = form_on(browser, url, language_tag="und", gloss_tag="en")
    for name in ("One", "Two", "One", "Two"):
        browser.post(url, form | {"name": name})
        assert Project.objects.get().name == name


def test_a_refused_form_can_be_sent_again(browser, project, request):
    url = reverse("start_run", args=[project.pk])
    form = form_on(browser, "/account/")
    browser.post(url, form, headers={"Referer": "http://testserver/"})
    request.getfixturevalue("corpus")
    assert (
        browser.post(url, form)["Location"] == browser.post(url, form)["Location"]
        and project.runs.count() == 1
    )


def test_files_of_one_name_and_size_are_told_apart(browser, project):
    form = form_on(browser, "/account/")
    for word in (b"api", b"air", b"air"):
        file = SimpleUploadedFile("list.tsv", b"form\tgloss\n%s\tfire\n" % word)
        browser.post(reverse("word_lists", args=[project.pk]), form | {"files": file})
        assert project.waiting_lists.count() == 1 + (word == b"air")


def test_the_address_of_a_forms_answer_leads_to_the_page_above(browser, project, speakers):
    page = reverse("speaker", args=[project.pk, speakers[0].pk])
    assert browser.get(reverse("speaker_code", args=[project.pk, speakers[0].pk]))["Location"] == page


def test_a_form_sent_where_json_is_read_is_refused(phone_of, speakers):
    assert phone_of(speakers[0]).post(f"/judge/{speakers[0].uuid}/verdicts/", {"a": "b"}).status_code == 400
