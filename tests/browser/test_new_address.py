"""The laptop's address changes while a phone holds unsent answers."""

import pytest
from playwright.sync_api import expect

from annotation.judging.seats import Seat
from annotation.judging.views.hand_over import PAGE
from annotation.models import Judgment, SpokenNote
from annotation.speakers.codes import issue_code
from tests.browser.cards import QUEUE, card, hand_to, sent, standing, tap
from tests.browser.steps import accessible
from tests.planted import sound
from tests.servers import free_port

pytestmark = pytest.mark.django_db(transaction=True)

ASK = """([origin, page, asking]) => new Promise((resolve) => {
    const other = window.open(origin + page), { port1, port2 } = new MessageChannel();
    onmessage = () => other.postMessage(asking, origin, [port2]);
    port1.onmessage = ({ data }) => { other.close(); resolve(data) };
})"""


@pytest.fixture
def phone(device):
    return device(360, 740, has_touch=True, is_mobile=True)


@pytest.fixture
def scan(phone, lease):
    """A new code opens a new tab."""

    def join(speaker):
        page = phone.new_page()
        page.goto(f"{lease.url}/join/?code={issue_code(speaker)}")
        expect(page.locator("#who")).to_have_text(speaker.name)
        return page

    return join


def test_each_speaker_of_a_shared_phone_gets_their_own(chromium, session, speakers, lease, scan, look):
    first, second = speakers[:2]
    scan(second).close()
    old, old_address = scan(first), lease.url
    card(old)
    lease.move(3)
    tap(old, "incorrect")
    card(old)
    old.locator("#undo").tap()
    card(old)
    old.locator("#voice-file").set_input_files(
        {"name": "a.wav", "mimeType": "audio/wav", "buffer": sound().read()}
    )
    given = {first: [tap(old, "correct")]}
    hand_to(old, second)
    given[second] = [tap(old, "ambiguous")]

    page = scan(first)
    guesses = [{"seat": Seat(first).url(), "proof": proof} for proof in ("guess", "", None)]
    assert page.evaluate(ASK, [old_address, PAGE, guesses]) is None
    expect(page.locator("#card")).to_be_hidden()
    accessible(page)
    look(page, "speaker-new-address")
    with page.expect_response("**/notes/"):
        page.locator("#collect").tap()
    expect(page.locator("#collected b")).to_have_text("3")
    expect(page.locator("#uncollected b")).to_have_text("1")
    expect(page.locator("#count")).to_have_text("1 / 12")
    assert (len(old.evaluate(QUEUE)), standing(second)) == (1, [])
    expect(old.locator("#card")).to_be_hidden()

    # It changes again. Only the second speaker still has anything at the first address.
    lease.move(4)
    given[first].append(tap(page, "unsure"))
    page.close()
    page = scan(second)
    page.locator("#collect").tap()
    expect(page.locator("#collected b")).to_have_text("1")
    old.wait_for_url(f"{lease.url}/join/")
    page = scan(first)
    page.locator("#collect").tap()
    expect(page.locator("#collected b")).to_have_text("1")
    sent(page)
    page.reload()
    card(page)
    assert {each: standing(each) for each in given} == {each: sorted(its) for each, its in given.items()}
    assert (Judgment.objects.count(), SpokenNote.objects.get().judgment.verdict) == (5, "correct")


def test_the_open_tab_hands_over_what_neither_cache_nor_storage_kept(
    chromium, session, speakers, lease, phone, scan, look
):
    old = scan(speakers[0])
    card(old)
    lease.move(3)
    phone.new_cdp_session(old).send("Network.clearBrowserCache")
    given = [tap(old, "correct")]
    old.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    given.append(tap(old, "incorrect"))

    page = scan(speakers[0])
    page.clock.install()
    page.locator("#collect").tap()
    page.clock.fast_forward(10_000)
    expect(page.locator("#missed")).to_be_visible()
    card(page)
    look(page, "speaker-missed")

    old.locator("#who").tap()
    old.locator("#new-address").fill(page.locator("#missed b").inner_text())
    accessible(old)
    look(old, "speaker-type-address")
    with old.expect_popup() as opened:
        old.keyboard.press("Enter")
    opened.value.get_by_role("link", name=speakers[0].name).tap()
    expect(opened.value.locator("#collected b")).to_have_text("2")
    sent(opened.value)
    assert standing(speakers[0]) == sorted(given)
    old.wait_for_url(f"{lease.url}/join/")


def test_only_the_port_changes(chromium, session, speakers, lease, scan, monkeypatch):
    monkeypatch.setattr("django.http.HttpRequest.get_port", lambda request: request.get_host().split(":")[1])
    old = scan(speakers[0])
    card(old)
    lease.move(2, free_port())
    given = [tap(old, "correct")]
    old.close()

    page = scan(speakers[0])
    page.locator("#collect").tap()
    expect(page.locator("#collected b")).to_have_text("1")
    sent(page)
    assert standing(speakers[0]) == given


def test_a_page_of_one_session_keeps_to_it_through_the_cached_page(chromium, session, speakers, lease, phone):
    seat = Seat(speakers[0])
    page = phone.new_page()
    page.goto(f"{lease.url}/join/")
    page.request.get(f"{lease.url}/join/?code={issue_code(speakers[0])}", max_redirects=0)
    page.goto(f"{lease.url}{seat.url()}?session={session.pk}")
    card(page)
    assert page.url.endswith(f"?session={session.pk}")
