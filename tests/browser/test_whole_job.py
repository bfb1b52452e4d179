import csv

import pytest
from playwright.sync_api import expect
from sklearn.metrics import cohen_kappa_score

from tests.browser.steps import RUN_TIMEOUT, click, drop, invite_speaker, judge, new_project, sign_up
from tests.shared_data import shared

KEYS = {"speaker-1": "11121311", "speaker-2": "11221111"}


@pytest.mark.parametrize(
    ("source", "installation"),
    [("sample", "server"), pytest.param("mboshi", "laptop", marks=pytest.mark.long)],
)
def test_from_an_upload_to_a_judged_lexicon(installation, source, request, device, look):
    corpus = shared("corpora/mboshi.tsv") if source == "mboshi" else None
    site = request.getfixturevalue(installation)
    page = device().new_page()
    fetched = []
    page.on("request", lambda sent: fetched.append(sent.url))
    sign_up(page, site.setup_link(), "owner")
    look(page, "projects")
    if corpus:
        new_project(page, "Mboshi")
        look(page, "overview-empty")
        drop(page, corpus)
        expect(page.get_by_text("Spaces separate phonemes. Each box")).to_be_visible()
        look(page, "preview")
        click(page, "Add this text")
        expect(page.get_by_text("5,130 added")).to_be_visible()
    else:
        click(page, "Try the sample")
        look(page, "overview-ready")

    click(page, "Find the words")
    if corpus:
        expect(page.get_by_role("button", name="Cancel")).to_be_visible()
        look(page, "run-progress")
    expect(page.get_by_role("link", name="Open the lexicon")).to_be_visible(timeout=RUN_TIMEOUT)
    look(page, "run-done")
    click(page, "Open the lexicon")
    look(page, f"lexicon-{source}")
    form, gloss = ("mwána", "enfant") if corpus else ("rumah", "house")
    page.get_by_label("Search").fill(gloss)
    click(page, "Search")
    page.get_by_role("row").filter(has_text=gloss).get_by_role("link", name=form, exact=True).first.click()
    expect(page.locator(".translation mark").first).to_have_text(gloss, ignore_case=True)
    expect(page.locator(".ipa mark").first).to_have_text(form)
    look(page, "entry")
    click(page, "Texts")
    page.locator("td a").first.click()
    expect(page.locator(".interlinear").first).to_be_visible()
    look(page, "corpus")

    click(page, "Judging")
    click(page, "Open a session on the best senses")
    look(page, "session")
    for name, keys in KEYS.items():
        phone = device(360, 740).new_page()
        invite_speaker(page, phone, name)
        cards = judge(phone, keys)
    look(page, "members")
    look(phone, "card")

    click(page, "Agreement")
    expect(page.get_by_role("row").filter(has_text="Cohen").first).to_contain_text(
        f"{cohen_kappa_score(*map(list, KEYS.values())):.2f}"
    )
    expect(page.locator(".chart polyline").first).to_be_attached()
    look(page, "agreement")
    click(page, "Overview")
    look(page, "overview")
    click(page, "Lexicon")
    with page.expect_download() as download:
        click(page, "Download CSV")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    agreed = {card for card, *keys in zip(cards, *KEYS.values(), strict=True) if keys == ["1", "1"]}
    assert {(row["form"], row["gloss"]) for row in rows if row["status"] == "confirmed"} == agreed
    assert len(rows) > 300
    assert all(url.startswith(site.url) for url in fetched)
    assert "Traceback" not in site.output()
