"""Speakers on phones, in Chromium, against a site in this process."""

import json

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from annotation.consent.erasing import erase_judge
from annotation.consent.withdrawing import withdraw_judge, withdraw_text
from annotation.judging.seats import Seat
from annotation.judging.sessions import choose_entries, close_session, create_session, plan_session
from annotation.models import Judgment
from annotation.speakers.codes import revoke_code
from annotation.speakers.roster import update_speaker
from annotation.speakers.spoken_words import save_word
from lexicon_app.runs import lifecycle
from lexicon_app.texts.recordings import add_recordings
from tests.browser.cards import card, hand_to, join, sent, standing, tap
from tests.browser.steps import accessible
from tests.grouped import add_texts, run_with
from tests.lexicon_app.languages.steps import translate
from tests.planted import plant, sound

pytestmark = pytest.mark.django_db(transaction=True)

# Browsers trust loopback as they do HTTPS. A phone on a hotspot has none of these.
PLAIN_HTTP = """
delete Crypto.prototype.randomUUID;
delete Navigator.prototype.serviceWorker;
delete Navigator.prototype.locks;
"""


@pytest.fixture
def phone(live_server, device):
    """Opens a new phone, on which these speakers type their codes."""

    def make(*speakers):
        context = device(360, 740, base_url=live_server.url, has_touch=True, is_mobile=True)
        context.add_init_script(PLAIN_HTTP)
        page = context.new_page()
        for speaker in speakers:
            join(page, speaker)
        return page

    return make


def test_three_speakers_at_once_then_adjudication_and_a_new_run(
    chromium, project, run, finish, speakers, phone, linguist
):
    first, second, third = speakers
    create_session(project, entries=choose_entries(project, size=4), speakers=speakers)
    alone, shared = phone(first), phone(third, second)
    given = {first: [tap(alone, "correct")], second: [tap(shared, "correct")], third: []}
    sent(alone)

    # The first loses the network, carries on, and closes the tab.
    alone.context.set_offline(True)
    given[first] += [tap(alone, "correct"), tap(alone, "correct")]
    expect(alone.locator("#pending")).to_have_text("Unsent: 2")
    context = alone.context
    alone.close()

    # The second undoes, then passes the phone to the third while it has no network.
    mistake = tap(shared, "incorrect")
    card(shared)
    shared.get_by_role("button", name="Undo").tap()
    assert card(shared) == mistake[:2]
    shared.context.set_offline(True)
    given[second] += [tap(shared, "correct") for _ in range(3)]
    hand_to(shared, third)
    expect(shared.get_by_role("button", name="Undo")).to_be_disabled()
    given[third] += [tap(shared, verdict) for verdict in ("incorrect", "incorrect", "correct", "unsure")]
    shared.context.set_offline(False)

    context.set_offline(False)
    alone = context.new_page()
    alone.goto("/join/")
    alone.get_by_role("link", name=first.name).tap()
    given[first].append(tap(alone, "correct"))
    for page in (alone, shared):
        expect(page.get_by_text("All done")).to_be_visible()
        sent(page)

    linguist.goto(reverse("disagreements", args=[project.pk]))
    for decision in ("Settle as correct", "Settle as incorrect"):
        with linguist.expect_navigation():
            linguist.get_by_role("button", name=decision).first.click()
    expect(linguist.get_by_text("Nothing to settle")).to_be_visible()
    assert finish(lifecycle.start_run(project)).status == "done"

    assert {speaker: standing(speaker) for speaker in speakers} == {
        key: sorted(value) for key, value in given.items()
    }
    assert Judgment.objects.count() == 12 + 2  # the mistake and its undo
    judged = project.entries.exclude(status="unjudged")
    assert sorted((entry.status, entry.settled) for entry in judged) == [
        ("confirmed", False),
        ("confirmed", False),
        ("confirmed", True),
        ("rejected", True),
    ]


def test_no_card_is_judged_unseen_and_keys_do_everything(chromium, session, speakers, phone):
    page = phone(speakers[0])
    card(page)
    page.locator("[data-verdict=correct]").evaluate("button => { button.click(); button.click() }")
    card(page)
    page.keyboard.down("2")
    card(page)
    page.keyboard.down("2")  # the key is still held, so this is a repeat
    page.keyboard.up("2")
    expect(page.locator("#count")).to_have_text("2 / 12")

    shown = card(page)
    for key in [
        "m",
        "Tab",
        "Tab",
        "ArrowDown",
        "Tab",
        "ArrowDown",
        "Tab",
        "Tab",
        *"cat",
        "Tab",
        *"123",
        "Escape",
        "3",
    ]:
        page.keyboard.press(key)
    card(page)
    page.keyboard.press("u")
    assert card(page) == shown
    page.keyboard.press("2")
    sent(page)
    last = Judgment.objects.latest("sequence")
    assert (last.verdict, last.reason, last.real_word, last.note) == ("incorrect", "wrong_cut", True, "123")
    assert (last.correction.form, last.correction.gloss) == (shown[0], "cat")
    assert [verdict for *_, verdict in standing(speakers[0])].count("incorrect") == 2


def test_verdicts_wait_out_a_revoked_code_and_a_bad_one_blocks_none(chromium, session, speakers, phone):
    first, second = speakers[:2]
    page = phone(second, first)
    card(page)
    page.context.set_offline(True)
    given = [tap(page, "correct")]
    bad = {"seat": Seat(second).url(), "card": 0, "verdict": {"key": "bad", "sequence": 1}}
    page.evaluate("item => localStorage.setItem('fieldlex-verdict:bad', item)", json.dumps(bad))
    hand_to(page, second)
    other = [tap(page, "incorrect")]
    revoke_code(first)
    close_session(session)
    page.context.set_offline(False)
    sent(page, left=2)
    expect(page.locator("#held b")).to_have_text("1")
    expect(page.locator("#refused b")).to_have_text("1")
    assert (standing(first), standing(second)) == ([], other)
    join(page, first)
    sent(page, left=1)
    assert standing(first) == given
    assert first.judgments.get().late


def test_two_tabs_and_a_lost_reply_count_each_verdict_once(chromium, session, speakers, phone):
    page = phone(speakers[0])
    twin = page.context.new_page()
    twin.goto(page.url)
    assert card(twin) == card(page)
    page.route("**/verdicts/", lambda route: route.fetch() and route.abort(), times=1)
    given = [tap(page, "correct")]
    expect(twin.locator("#count")).to_have_text("1 / 12")
    given.append(tap(twin, "ambiguous"))
    sent(page)
    assert standing(speakers[0]) == sorted(given)
    assert Judgment.objects.count() == 2


def test_a_phone_that_cannot_store_says_so_and_still_sends(chromium, session, speakers, phone):
    page = phone(speakers[0])
    card(page)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    page.context.set_offline(True)
    given = [tap(page, "correct")]
    expect(page.locator("#unstored")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#pending")).to_be_hidden()
    assert standing(speakers[0]) == given


def test_undo_after_closing_gives_the_card_back(chromium, session, speakers, phone):
    page = phone(speakers[0])
    mistake = tap(page, "incorrect")
    sent(page)
    close_session(session)
    card(page)
    page.get_by_role("button", name="Undo").tap()
    sent(page)
    assert card(page) == mistake[:2]
    page.reload()
    assert tap(page, "correct")[:2] == mistake[:2]
    expect(page.locator("#card")).to_be_hidden()
    sent(page)
    assert standing(speakers[0]) == [(*mistake[:2], "correct")]


def test_finish_waits_for_unsent_verdicts_and_other_pages_send_them_too(
    chromium, project, owner, session, speakers, linguist, look
):
    def answer_unheard():
        page.goto(Seat(speakers[0], owner).url())
        page.route("**/verdicts/", lambda route: route.abort())
        card(page)
        page.keyboard.press("1")

    page = linguist
    answer_unheard()
    page.get_by_role("link", name="Finish").click()
    expect(page.locator("#unsent")).to_be_visible()
    look(page, "finishing")
    page.unroute("**/verdicts/")
    page.wait_for_url("**/sessions/")
    assert Judgment.objects.count() == 1

    answer_unheard()
    page.goto(reverse("project", args=[project.pk]))
    expect(page.get_by_text("Unsent verdicts: 1")).to_be_visible()
    look(page, "unsent-elsewhere")
    page.unroute("**/verdicts/")
    expect(page.locator("#pending")).to_be_hidden()
    assert Judgment.objects.count() == 2


def test_an_open_page_asks_again_what_a_restore_has_undone(chromium, project, entries, speakers, phone):
    create_session(project, entries=entries[:1])
    page = phone(speakers[0])
    given = tap(page, "correct")
    sent(page)
    Judgment.objects.all().delete()
    assert tap(page, "correct") == given


def test_a_note_waits_on_its_card_through_undo_and_a_change_of_speaker(chromium, session, speakers, phone):
    page = phone(*speakers[:2])
    tap(page, "correct")
    card(page)
    page.locator("#more summary").tap()
    page.locator("#note").fill("half said")
    page.locator("#undo").tap()
    expect(page.locator("#note")).to_have_value("")
    tap(page, "incorrect")
    expect(page.locator("#note")).to_have_value("half said")
    hand_to(page, speakers[0])
    expect(page.locator("#note")).to_have_value("")
    hand_to(page, speakers[1])
    tap(page, "correct")
    sent(page)
    assert list(Judgment.objects.exclude(note="").values_list("speaker", "note")) == [
        (speakers[1].pk, "half said")
    ]


def test_an_erased_speakers_note_leaves_a_shared_phone(chromium, project, session, speakers, phone):
    page = phone(*speakers[:2])
    card(page)
    page.context.set_offline(True)
    page.locator("#more summary").tap()
    page.locator("#note").fill("private")
    tap(page, "correct")
    hand_to(page, speakers[0])
    given = [tap(page, "correct")]
    erase_judge(project, speakers[1])
    page.context.set_offline(False)
    sent(page)
    assert standing(speakers[0]) == given
    assert speakers[1].name not in page.locator("#screen").text_content()
    erase_judge(project, speakers[0])
    expect(page.locator("[data-state]:visible h2")).to_have_text("Your answers have been erased")


def test_a_withdrawn_judge_is_not_sent_for_a_new_code(chromium, project, session, speakers, phone):
    page = phone(speakers[0])
    card(page)
    withdraw_judge(project, speakers[0], withdrawn=True)
    expect(page.locator("[data-state]:visible h2")).to_have_text("Your answers have been withdrawn")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    expect(other_tab.locator("h1")).to_have_text("Your answers have been withdrawn")
    withdraw_judge(project, speakers[0], withdrawn=False)
    given = [tap(page, "correct")]
    sent(page)
    assert standing(speakers[0]) == given


def test_a_withdrawn_text_leaves_the_cards_in_hand(chromium, project, speakers, phone):
    entries = plant(project)
    for entry in (entries[10], entries[0], entries[11]):  # the second is also in another text
        create_session(project, entries=[entry])
    entries[0].proposals.update(occurrences="10 0")
    add_recordings(project, [sound("s0.wav", seconds=60)])
    page = phone(speakers[0])
    page.evaluate("""() => {
        const play = HTMLMediaElement.prototype.play;
        HTMLMediaElement.prototype.play = function () { window.player = this; return play.call(this) };
    }""")
    tap(page, "correct")
    expect(page.locator("#examples")).to_contain_text("zandu")
    page.locator("#more summary").tap()
    page.locator("#note").fill("typed")
    page.locator("#examples button:visible").tap()
    assert page.evaluate("player.paused") is False

    withdraw_text(project, project.corpora.get(name="story.tsv"), withdrawn=True)
    page.evaluate("dispatchEvent(new Event('online'))")  # sooner than the timer would
    expect(page.locator("#examples")).not_to_contain_text("zandu")
    assert page.evaluate("player.paused")
    expect(page.locator("#examples button:visible")).to_have_count(0)
    expect(page.locator("#note")).to_have_value("typed")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    expect(page.locator("#count")).to_have_text("0 / 1")
    tap(page, "correct")
    expect(page.get_by_text("All done")).to_be_visible()


def test_cards_withdrawn_before_they_load_do_not_count_as_answered(chromium, project, speakers, phone):
    entries = plant(project)
    for dealt in (entries[:10], entries[:10], entries[10:]):  # one hand, and then the story's
        create_session(project, entries=dealt)
    page, later = phone(), []
    page.route(lambda url: "deck/" in url and "after=0" not in url, lambda route: later.append(route))
    join(page, speakers[0])
    card(page)
    expect(page.locator("#count")).to_have_text("0 / 22")
    withdraw_text(project, project.corpora.get(name="story.tsv"), withdrawn=True)
    later[0].continue_()
    expect(page.locator("#count")).to_have_text("0 / 20")


def test_the_language_changes_with_the_speaker_offline(chromium, session, speakers, phone, look):
    def wording():
        card(page)
        labels = page.locator("[aria-label]").evaluate_all("all => all.map((each) => each.ariaLabel)")
        texts = page.locator("title, #screen > :not(noscript), footer").all_text_contents()
        return page.locator("html").get_attribute("lang"), sorted(" ".join(texts).split()), labels

    page = phone(update_speaker(speakers[0], language="fr"))
    join(page, speakers[1])
    english = wording()
    page.goto(Seat(speakers[0]).url())
    french = wording()
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    hand_to(page, speakers[1])
    assert wording() == english != french
    hand_to(page, speakers[0])
    assert wording() == french
    look(page, "speaker-changed")


def test_the_speakers_screens_pass_axe(chromium, project, speakers, phone, look):
    def check(name):
        accessible(page)
        look(page, f"speaker-{name}")

    entry = plant(project)[1]
    project.spellings.create(form=entry.form, text="thalo", predicted=True)
    add_recordings(project, [sound("t0.wav")])
    save_word(entry, speaker=speakers[1], upload=sound())
    page = phone()
    page.goto("/join/?code=wrong")
    check("join")
    join(page, update_speaker(speakers[0], language="fr"))
    page.locator("[data-state=waiting]").wait_for()
    check("waiting")
    create_session(project, entries=[entry])
    page.reload()
    card(page)
    expect(page.locator("#spelling")).to_have_text("thalo")
    with page.expect_response("**/audio/**") as heard:
        page.get_by_role("button", name="Écouter le mot").tap()
    assert heard.value.ok
    check("card")
    for part in ("#more", "#help", "#people"):
        page.locator(f"{part} summary").click()
    check("card-open")
    page.locator("#who").click()
    page.context.set_offline(True)
    tap(page, "correct")
    page.locator("#unsent").wait_for()
    check("done")
    page.context.set_offline(False)
    sent(page)
    page.goto("/join/")
    check("people")
    revoke_code(speakers[0])
    page.goto(Seat(speakers[0]).url())
    check("shut-out")


def test_a_card_is_in_the_phones_language_and_its_verdict_says_so(project, speakers, device, live_server):
    add_texts(project, "talk")
    run_with(project)
    translate(project, "makan", fr="manger")
    plan_session(project, size=1)
    page = device(base_url=live_server.url, locale="fr", has_touch=True).new_page()
    join(page, speakers[0])
    expect(page.locator("#gloss[lang=fr]")).to_have_text("manger")
    expect(page.locator("#asked[lang=en]")).to_have_text("eat")
    expect(page.locator("#examples [lang=en]")).to_have_count(3)
    tap(page, "correct")
    sent(page)
    assert Judgment.objects.values_list("gloss", "shown_gloss").get() == ("eat", "manger")
