"""The linguist's pages beyond the shortest path."""

import io

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from tests.browser.steps import RUN_TIMEOUT, click, drop, new_project, run_to_lexicon, sign_up
from tests.sample import sample_pairs, sample_rows


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


@pytest.mark.long
def test_from_field_files_to_a_card_in_the_learnt_spelling(laptop, device, look):
    page = device().new_page()
    page.goto(laptop.url)
    look(page, "not-set-up")
    sign_up(page, laptop.setup_link(), "owner")
    new_project(page, "<b>Texts</b> stay text")
    expect(page.locator(".place")).to_have_text("<b>Texts</b> stay text")
    tables = [
        "\n".join(
            ["id;phonemes;english;notes", *(f"{id};{text};{gloss};note {id}" for id, text, gloss, _ in rows)]
        ).encode()
        for rows in (sample_rows()[:300], sample_rows()[300:])
    ]
    sound = io.BytesIO()
    soundfile.write(sound, np.zeros(8000), 8000, format="WAV")
    drop(
        page,
        file("one.csv", tables[0]),
        file("two.csv", tables[1]),
        file("2.wav", sound.getvalue()),
        file("empty.csv", b" "),
    )
    expect(page.get_by_text("empty.csv: the file is empty")).to_be_visible()
    for column, first in (("notes", "note 1"), ("english", "The forest")):
        page.get_by_label("Translation", exact=True).select_option(column)
        expect(page.locator(".translation").first).to_contain_text(first)
    click(page, "Add all 2 this way")
    expect(page.get_by_text("two.csv: 417 added")).to_be_visible()
    look(page, "texts")

    for tab, name in (("Recordings", "recordings"), ("Phonemes", "phonemes")):
        click(page, tab)
        look(page, name)
    click(page, "Word lists")
    drop(page, file("list.tsv", "form\tgloss\nrumah\thouse\nsuŋai̯\triver\n".encode()))
    look(page, "word-list-preview")
    click(page, "Add this word list")
    look(page, "word-lists")
    run_to_lexicon(page)
    page.get_by_label("Kind").select_option("known")
    expect(page.locator("tbody tr")).to_have_count(2)
    page.get_by_label("Kind").select_option("all")
    page.get_by_label("Search").fill("su")
    click(page, "IPA")
    click(page, "ŋ")
    expect(page.get_by_label("Search")).to_have_value("suŋ")
    look(page, "palette")
    for tab, name in (("Word list", "words"), ("Export", "export")):
        click(page, tab)
        look(page, name)

    click(page, "Texts")
    click(page, "Mark words")
    look(page, "suggestions")
    click(page, "All texts")
    click(page, "one.csv")
    with page.expect_response("**/audio/") as played:
        click(page, "▶ Play")
    assert played.value.ok
    click(page, "Edit 2")
    page.locator(".cutter button").first.click()
    look(page, "sentence")
    click(page, "Save")
    expect(page.locator(".interlinear .ipa").first).to_have_text("m")

    click(page, "Lexicon")
    click(page, "Spelling")
    drop(page, file("pairs.tsv", sample_pairs()))
    look(page, "spelling-preview")
    click(page, "Learn from this table")
    expect(page.get_by_role("row").filter(has_text="ɲ")).to_contain_text("⟨ny⟩", timeout=RUN_TIMEOUT)
    look(page, "spelling")
    click(page, "Judging")
    click(page, "Open a session on the best senses")
    click(page, "Judge now")
    form = page.locator("#card[data-ready] #form").inner_text().strip("/[]")
    entries = page.request.get(f"{laptop.url}/api/v1/projects/1/entries/?page_size=1000").json()["results"]
    spelling = {entry["form"]: entry["spelling"] for entry in entries}
    assert (spelling["kət͡ʃil"], spelling["saŋat"]) == ("kecil", "sangat")
    expect(page.locator("#spelling")).to_have_text(spelling[form])
    expect(page.locator("#predicted")).to_be_visible()

    for path in ("projects/1/settings/", "projects/1/runs/new/", "account/", "nowhere/", "api/v1/docs/"):
        page.goto(f"{laptop.url}/{path}", wait_until="networkidle")
        look(page, path.strip("/").split("/")[-1])
    expect(page.locator(".opblock").filter(has_text="judgments").first).to_be_visible()


def test_choosing_several_tiers_and_updating_a_text(laptop, device, look):
    page = device().new_page()
    sign_up(page, laptop.setup_link(), "owner")
    new_project(page, "Texts")
    rows = [
        (text, "", gloss) if n % 3 else ("", text, gloss)
        for n, (_, text, gloss, _) in enumerate(sample_rows()[:12])
    ]
    lines = ["transcription\tsecond voice\ttranslation", *map("\t".join, rows)]
    drop(page, file("story.tsv", "\n".join(lines).encode()))
    expect(page.get_by_text("Many rows have no transcription")).to_be_visible()
    page.get_by_text("Read several tiers").click()
    page.get_by_role("group", name="More transcriptions").get_by_label("second voice").check()
    expect(page.locator(".figures dd").first).to_have_text("12")
    look(page, "preview-tiers")
    click(page, "Add this text")
    expect(page.get_by_text("transcription “transcription + second voice”")).to_be_visible()
    look(page, "text-as-read")
    click(page, "Texts")
    drop(page, file("story (1).tsv", "\n".join(lines[:-2]).replace("forest", "wood").encode()))
    expect(page.get_by_text("Removed", exact=True)).to_have_count(2)
    look(page, "preview-changes")
    click(page, "Update the text")
    expect(page.get_by_text("10 sentences, 10 translated")).to_be_visible()
