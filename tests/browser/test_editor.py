from playwright.sync_api import expect

from tests.browser.steps import click, drop, new_project, sign_up
from tests.planted import sound


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_the_sentence_editor_keeps_everything(laptop, device, look):
    page = device().new_page()
    sign_up(page, laptop.setup_link(), "owner")
    new_project(page, "Trip")
    table = b"id\ttranscription\ttranslation\n1\tdiamakangula\the eats sugar\n2\tbungaitu\tthat flower\n"
    drop(page, file("story.tsv", table), *(file(name, sound().read()) for name in ("1.wav", "take 2.wav")))
    click(page, "Add this text")
    look(page, "text")
    click(page, "Recordings")
    expect(page.get_by_text("Expected: a name such as story_2.wav")).to_be_visible()
    look(page, "recordings")
    with page.expect_response("**/audio/") as played:
        click(page, "▶ First sentence")
    assert played.value.ok
    click(page, "Phonemes")
    page.get_by_label("Letters that make one phoneme").fill("ng")
    click(page, "Save")
    page.goto(f"{laptop.url}/projects/1/texts/sentences/1/")
    gaps, text, translation = (
        page.locator(".cutter button"),
        *map(page.get_by_label, ("Transcription", "Translation")),
    )

    def words():
        pieces = page.locator(".cutter > *").evaluate_all(
            "all => all.map(each => each.ariaPressed === 'true' ? ' ' : each.textContent)"
        )
        return "".join(pieces)

    gaps.nth(2).click()
    look(page, "editor")
    gaps.nth(7).click()  # inside the multigraph
    text.fill("...")
    translation.fill("she eats sugar")
    click(page, "Save the correction")
    expect(page.get_by_text("needs at least one phoneme")).to_be_visible()
    expect(translation).to_have_value("she eats sugar")
    assert words() == "dia makan gula"

    text.fill("dijamakangula")
    click(page, "Save the correction")
    expect(page.get_by_text("Check the marks below")).to_be_visible()
    assert words() == "dija makan gula"

    click(page, "IPA")
    text.press("End")
    click(page, "ʔ")
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("link", name="story.tsv").click(no_wait_after=True)
    assert asked.value.type == "beforeunload"
    click(page, "Save")
    expect(page.get_by_text("The file has: diamakangula")).to_be_visible()
    expect(page.locator(".cutter span").last).to_have_text("ʔ")
    click(page, "Save")
    expect(page.locator(".interlinear .ipa")).to_have_text(["dija", "makan", "gulaʔ"])
    expect(translation).to_have_value("she eats sugar")
