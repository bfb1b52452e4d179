"""Recording words and notes, and hearing them in the phone's dictionary."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from annotation.judging.seats import Seat
from annotation.models import SpokenNote
from annotation.speakers.codes import issue_code
from lexicon_app.exports.content import export
from lexicon_app.lexicon.deciding import decide_senses
from lexicon_app.texts.word_lists import import_word_list
from tests.browser.steps import MICROPHONE, click
from tests.grouped import add_texts, run_with
from tests.planted import sound

pytestmark = pytest.mark.django_db(transaction=True)


def speak(page):
    expect(page.get_by_role("button", name="Stop")).to_be_focused()
    page.wait_for_timeout(500)


def test_words_are_recorded_in_turn_then_found_and_heard_offline(
    linguist, device, look, project, owner, speakers, tmp_path
):
    add_texts(project)
    run_with(project)
    import_word_list(project, name="known.tsv", data=b"form\tgloss\nikan\tfish\n")
    decide_senses(project, project.senses.filter(gloss__in=["eat", "sugar"]), user=owner, decision="correct")
    page = linguist
    page.add_init_script(MICROPHONE)
    page.goto(reverse("speaker_recording", args=[project.pk, speakers[0].pk]))
    for form in ("makan", "ɡula"):
        expect(page.locator("#recorder h2")).to_have_text(form)
        expect(page.locator("#record")).to_be_focused()
        look(page, "recording-list")
        page.keyboard.press("Space")
        speak(page)
        page.keyboard.press("Space")
    click(page, "Export the dictionary")
    expect(page.locator("#count-lift-audio")).to_contain_text("2 recordings")  # counted after the page loads
    look(page, "exports")
    click(page, "Set the alphabet and headings")
    look(page, "edition")

    (file := tmp_path / "dictionary.html").write_bytes(export(project, "phone"))
    page = device(360, 740, offline=True).new_page()
    page.add_init_script(
        "window.Audio = function () { return (window.heard = document.createElement('audio')) }"
    )
    page.goto(file.as_uri())
    look(page, "phone-dictionary")
    for query, heads in [("a", ["ɡula", "makan"]), ("xyz", []), ("EAT", ["makan"]), ("gúl", ["ɡula"])]:
        page.get_by_label("Search").fill(query)
        expect(page.locator("p:visible > b:first-child")).to_have_text(heads)
    click(page, "Listen to the word")
    page.wait_for_function("heard.currentTime > 0.1")


def test_a_spoken_note_outlasts_a_lost_network_and_a_closed_page(
    live_server, device, look, linguist, project, speakers, session
):
    phone = device(360, 740, base_url=live_server.url)
    phone.add_init_script("delete Navigator.prototype.mediaDevices")  # as over plain HTTP
    page = phone.new_page()
    page.goto(f"/join/?code={issue_code(speakers[0])}")
    page.locator("#card[data-ready] #more summary").click()
    phone.set_offline(True)
    with page.expect_file_chooser() as recorder:
        click(page, "Record your voice")
    recorder.value.set_files({"name": "note.wav", "mimeType": "audio/wav", "buffer": sound().read()})
    expect(page.locator("#voice-heard")).to_be_visible()
    look(page, "card-voice")
    for _ in range(2):
        page.locator("#card[data-ready]").wait_for()
        page.locator("[data-verdict=correct]").click()
    expect(page.locator("#pending b")).to_have_text("2")

    phone.route("**/notes/", lambda route: route.abort())
    phone.set_offline(False)
    expect(page.locator("#pending b")).to_have_text("1")
    assert (speakers[0].judgments.count(), SpokenNote.objects.count()) == (2, 0)
    page.close()
    phone.unroute("**/notes/")
    page = phone.new_page()
    with page.expect_response("**/notes/"):
        page.goto(Seat(speakers[0]).url())
    assert SpokenNote.objects.get().judgment == speakers[0].judgments.earliest("id")
    linguist.goto(reverse("inbox", args=[project.pk]))
    linguist.locator("audio").evaluate("audio => audio.play()")
    look(linguist, "inbox-voice")


def test_an_answer_ends_a_note_that_is_being_spoken(linguist, owner, speakers, session):
    page = linguist
    page.add_init_script(MICROPHONE)
    page.goto(Seat(speakers[0], owner).url())
    page.locator("#card[data-ready] #more summary").click()
    click(page, "Record your voice")
    speak(page)
    with page.expect_response("**/notes/"):
        page.keyboard.press("3")
    assert SpokenNote.objects.get().judgment.verdict == "ambiguous"
