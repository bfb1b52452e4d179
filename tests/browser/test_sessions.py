"""A linguist's side of a judging session."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from annotation.judging.sessions import create_session
from annotation.models import Judgment
from annotation.speakers.roster import add_speaker
from annotation.speakers.spoken_words import audio_of
from tests.browser.cards import card, sent
from tests.browser.steps import MICROPHONE
from tests.planted import plant

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_linguist_plans_assists_records_and_reads_the_figures(chromium, project, linguist, look):
    page, entries = linguist, plant(project)
    page.goto(reverse("sessions", args=[project.pk]))
    look(page, "sessions-empty")
    for name in ("speaker-1", "speaker-2"):
        page.get_by_role("link", name="Speakers", exact=True).click()
        page.get_by_label("Name", exact=True).fill(name)
        page.get_by_role("button", name="Add the speaker").click()
    page.get_by_role("button", name="Show a code").click()
    look(page, "code")
    page.goto(reverse("new_session", args=[project.pk]))
    page.get_by_label("How many").fill("4")
    look(page, "new-session")
    page.get_by_role("button", name="Open the session").click()
    look(page, "session")
    session_url = page.url
    for place, keys in enumerate(["1123", "1223"]):
        page.get_by_role("link", name="Tap for them").nth(place).click()
        for key in keys:
            card(page)
            page.keyboard.press(key)
        sent(page)
        page.goto(session_url)
    assert Judgment.objects.filter(assistant__username="owner").count() == 8
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Close the session").click()
    expect(page.get_by_text("Agreement at closing")).to_be_visible()
    look(page, "session-closed")
    page.get_by_role("link", name="speaker-1").click()
    look(page, "speaker")
    size = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto(reverse("speakers", args=[project.pk]))
    assert page.locator(".scroll").evaluate("list => list.scrollWidth <= list.clientWidth")
    page.set_viewport_size(size)
    for route in ("sessions", "speakers", "disagreements", "agreement", "add_entry", "consent"):
        page.goto(reverse(route, args=[project.pk]))
        look(page, route)
    page.get_by_role("button", name="Withdraw voice-2").click()
    page.get_by_role("link", name="Erase voice-2").click()
    look(page, "erase")

    page.add_init_script(MICROPHONE)
    lexeme = project.lexemes.get(senses__entries=entries[0])
    page.goto(reverse("lexeme", args=[project.pk, lexeme.uuid]))
    page.get_by_role("button", name="Record", exact=True).click()
    expect(page.get_by_label("Who says it")).to_be_focused()
    page.get_by_label("Who says it").select_option(label="speaker-1")
    page.get_by_role("button", name="Record", exact=True).click()
    page.wait_for_timeout(700)
    page.get_by_role("button", name="Stop and save").click()
    expect(page.get_by_text("Said by speaker-1")).to_be_visible()
    assert len(audio_of(entries[0])) > 10_000
    look(page, "entry-panel")
    page.goto(reverse("merge_lexeme", args=[project.pk, lexeme.uuid]))
    look(page, "merge")


def test_tapping_for_a_group_deals_none_of_the_cards_that_count_for_agreement(chromium, project, linguist):
    page, entries = linguist, plant(project)
    speaker = add_speaker(project, name="speaker-1")
    create_session(project, entries=entries[:3])
    sitting = create_session(project, entries=entries[3:5], speakers=[speaker], group=True)
    page.goto(reverse("session", args=[project.pk, sitting.pk]))
    page.get_by_role("link", name="Tap for them").click()
    page.get_by_role("link", name="Français").click()
    for _ in range(2):
        card(page)
        expect(page.locator("#group")).to_be_visible()
        page.keyboard.press("1")
    expect(page.locator("[data-state=done]")).to_be_visible()
    sent(page)
    assert list(Judgment.objects.values_list("session", flat=True)) == [sitting.pk] * 2
    page.goto(page.url.partition("?")[0])
    card(page)
    expect(page.locator("#group")).to_be_hidden()
