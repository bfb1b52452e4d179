"""Working on lexemes in the list and on their pages."""

import csv

import pytest
from lxml import etree
from playwright.sync_api import expect

from annotation.judging.judgments import record_judgment
from annotation.models import Card
from annotation.speakers.roster import add_speaker
from tests.browser.steps import (
    accessible,
    click,
    drop,
    invite_speaker,
    judge,
    new_project,
    run_to_lexicon,
    sign_up,
)
from tests.grouped import add_texts, dictionary, run_with, shown
from tests.shared_data import shared


@pytest.fixture
def bench(transactional_db, project, linguist):
    add_texts(project)
    run_with(project)
    linguist.goto(f"/projects/{project.pk}/lexicon/")
    return linguist


def row(page, form):
    return page.get_by_role("row").filter(has=page.get_by_role("checkbox", name=form, exact=True))


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("#workbench:not([data-saving])")).to_be_attached()


def test_back_shows_the_rows_as_they_were_sifted(bench):
    press(bench, "ArrowDown", "a", "r")
    row(bench, "anak").get_by_role("checkbox").check()
    row(bench, "ikan").get_by_role("link").click()
    bench.go_back()
    expect(row(bench, "makan")).to_contain_text("Confirmed")
    expect(bench.locator("tbody :checked")).to_have_count(0)


def test_a_double_click_decides_only_the_ticked_rows(project, bench):
    row(bench, "makan").get_by_role("checkbox").check()
    row(bench, "anak").get_by_role("checkbox").check()
    row(bench, "anak").get_by_role("checkbox").uncheck()
    bench.locator("[data-key=r]").dblclick()
    press(bench)
    assert [shown(project, form).lexeme.status for form in ("makan", "anak")] == ["rejected", "unjudged"]


def test_every_action_by_keyboard_and_its_undo(project, bench, look):
    before, loads = dictionary(project), []
    bench.on("load", loads.append)
    press(bench, "ArrowDown", "a", "r", "d", "n")
    assert [shown(project, form).lexeme.status for form in ("makan", "kucinɡ")] == ["confirmed", "rejected"]
    assert (Card.objects.get().entry.form, shown(project, "sakit").lexeme.kind) == ("ikan", "name")
    for form in ("besar", "raja"):
        row(bench, form).get_by_role("checkbox").check()
    press(bench, "m")
    expect(row(bench, "besar")).to_contain_text("large")
    expect(row(bench, "raja")).to_be_hidden()
    row(bench, "ikan").get_by_role("checkbox").check()
    press(bench, "s")
    bench.get_by_role("dialog").get_by_label("ikanɲa").check()
    look(bench, "split")
    click(bench, "Split off")
    expect(row(bench, "ikanɲa")).to_contain_text("fish")
    bench.get_by_role("button", name="Reject hurt").click()
    expect(row(bench, "sakit").locator(".sense.rejected")).to_contain_text("hurt")
    look(bench, "sifted")
    accessible(bench)

    press(bench, *"u" * 7)
    expect(bench.get_by_role("button", name="Undo")).to_be_disabled()
    expect(row(bench, "raja")).to_be_visible()
    assert dictionary(project) == before and Card.objects.get().taken_back and not loads


def test_a_row_that_a_colleague_changed_is_shown_anew_and_not_decided(project, bench):
    other = bench.context.new_page()
    other.goto(bench.url)
    click(other, "su")
    other.get_by_text("Edit", exact=True).click()
    other.get_by_label("Gloss").first.fill("cream")
    click(other, "Save")
    row(bench, "su").get_by_role("checkbox").check()
    press(bench, "a")
    expect(bench.locator("#outcome")).to_contain_text("had changed")
    expect(row(bench, "su")).to_contain_text("cream")
    assert shown(project, "su").lexeme.status == "unjudged"


def test_a_lexeme_is_edited_from_two_tabs_and_by_a_speakers_correction(project, bench, look):
    click(bench, "sakit")
    old = bench.context.new_page()
    old.goto(bench.url)
    for page, definition in ((bench, "Not in good health."), (old, "Unwell.")):
        page.get_by_text("Edit", exact=True).click()
        page.get_by_label("Definition").first.fill(definition)
        page.get_by_label("Part of speech").first.fill("adjective")
        click(page, "Save")
    expect(old.get_by_role("alert")).to_contain_text("Not in good health.")
    look(old, "lexeme-stale")
    bench.get_by_role("button", name="Choose as example").first.click()
    expect(bench.locator(".senses")).to_contain_text("Not in good health.")
    look(bench, "lexeme")
    accessible(bench)

    entry, speaker = shown(project, "su").meanings[0].face, add_speaker(project, name="speaker-1")
    said = {"reason": "wrong_cut", "corrected_form": "susu", "note": "Said twice."}
    record_judgment(speaker, entry=entry.uuid, verdict="incorrect", any_entry=True, **said)
    click(bench, "Judging")
    bench.get_by_role("link", name="Inbox").click()
    look(bench, "inbox")
    click(bench, "Make this correction")
    expect(bench.get_by_text("Nothing is waiting")).to_be_visible()
    assert shown(project, "susu").lexeme.status == "confirmed"

    lexeme = f"lexicon/lexemes/{shown(project, 'makan').lexeme.uuid}/"
    for name, path in {
        "merge": f"{lexeme}merge/?q=ikan",
        "concordance": f"{lexeme}senses/{shown(project, 'makan').meanings[0].sense.uuid}/",
        "pairs": "lexicon/pairs/",
        "pair": f"lexicon/{entry.uuid}/",
        "add": "lexicon/add/",
        "new-session": "sessions/new/?kind=new",
    }.items():
        assert bench.goto(f"/projects/{project.pk}/{path}").ok
        look(bench, name)


def test_another_button_on_a_lexemes_page_asks_before_losing_what_was_typed(project, bench):
    row(bench, "ikan").get_by_role("link").click()
    bench.get_by_text("Edit", exact=True).click()
    bench.get_by_label("Definition").first.fill("it lives in water")
    with bench.expect_event("dialog", timeout=5000):
        bench.once("dialog", lambda dialog: dialog.dismiss())
        bench.get_by_role("button", name="Choose as example").first.click(no_wait_after=True)
    bench.on("dialog", lambda dialog: dialog.dismiss())
    click(bench, "Save")
    expect(bench.get_by_text("Saved.")).to_be_visible()
    assert shown(project, "ikan").meanings[0].sense.definition == "it lives in water"


def test_a_slip_is_accepted_in_one_click(project, bench, look):
    utterance = project.corpora.get(name="story").utterances.first()
    place = {"transcription": "rumah raja", "start": 6, "typed": "raja"}
    utterance.slips.create(**place, reading="raya", gloss="large", probability=0.9)
    click(bench, "Texts")
    click(bench, "Slips")
    look(bench, "slips")
    click(bench, "Accept")
    expect(bench.get_by_text("There are none")).to_be_visible()
    utterance.refresh_from_db()
    assert utterance.transcription == "rumah raya"


@pytest.mark.long
@pytest.mark.parametrize("installation", ["laptop", "server"])
def test_from_a_rich_morphology_to_a_dictionary(installation, request, device, look):
    corpus, site = shared("corpora/tsez.tsv"), request.getfixturevalue(installation)
    page = device().new_page()
    sign_up(page, site.setup_link(), "owner")
    new_project(page, "Tsez")
    drop(page, corpus)
    click(page, "Add this text")
    run_to_lexicon(page)
    look(page, "lexicon-tsez")
    rows = page.locator("tbody tr")
    expect(rows).to_have_count(200)
    ids = [rows.nth(place).get_attribute("id") for place in range(200)]
    press(page, "ArrowDown", *"aar" * 20, *"d" * 4)
    expect(page.locator("tr.confirmed")).to_have_count(40)

    for name in ("speaker-1", "speaker-2"):
        phone = device(360, 740).new_page()
        invite_speaker(page, phone, name)
        phone.locator("#card[data-ready]").wait_for()
        look(phone, "card-tsez")
        asked = judge(phone, "111")

    click(page, "Lexicon")
    click(page, "Export")
    counted = page.locator("#count-lift").inner_text().split()
    downloads = {}
    for name in ("lift", "csv"):
        with page.expect_download() as download:
            page.locator(f"[formaction$='/{name}/']").click()
        downloads[name] = download.value.path()
    lift = etree.parse(downloads["lift"])
    assert [len(lift.findall(tag)) for tag in ("entry", "entry/sense")] == [int(counted[0]), int(counted[2])]
    assert {id for place, id in enumerate(ids[:60]) if place % 3 < 2} < set(lift.xpath("//entry/@guid"))
    with downloads["csv"].open(encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file))
    assert not set(ids[2:60:3]) & {line["headword id"] for line in table}
    agreed = [line for line in table if line["status"] == "confirmed" and line["headword id"] in ids[60:]]
    assert sorted(line["gloss"] for line in agreed) == sorted(gloss for _, gloss in asked)
    assert "Traceback" not in site.output()
