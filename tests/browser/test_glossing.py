from django.urls import reverse
from playwright.sync_api import expect

from lexicon_app.models import WordAnalysis
from tests.grouped import add_texts, run_with


def test_a_text_is_glossed_by_keyboard_with_no_page_load(linguist, project, look):
    add_texts(project, "talk")
    run_with(project)
    page, keys = linguist, linguist.keyboard
    page.goto(reverse("corpus", args=[project.pk, project.corpora.get().pk]))
    page.evaluate("window.loaded = 'once'")
    focused, done = page.locator(".word:focus .ipa"), page.locator("#progress")
    expect(done).to_contain_text("0 of 22 words")
    for _ in range(40):
        if not focused.count():
            keys.press("Tab")

    keys.press("Enter")
    keys.press("Enter")  # the guess, here
    expect(focused).to_have_text("makan")
    keys.press("Enter")
    keys.press("Shift+Enter")
    expect(focused).to_have_text("ikan")
    expect(done).to_contain_text("5 of 22 words")
    keys.type("<b>trout")
    keys.press("Enter")
    expect(focused).to_have_text("kucinɡku")
    expect(page.locator(".word.sure small").nth(2)).to_have_text("<b>trout")
    keys.type("chi")
    expect(page.locator("#chooser li")).to_have_text(["chinew sense", "childanakunconfirmed"])
    keys.press("ArrowDown")
    look(page, "glossing")
    keys.press("Enter")
    expect(focused).to_have_text("ɡula")
    assert WordAnalysis.objects.last().entry.sense.lexeme.form == "anak"

    keys.press("ArrowUp")
    keys.press("Delete")
    expect(page.locator(".word").first).to_have_class("word open")
    keys.press("ArrowRight")
    keys.press("Enter")
    page.context.set_offline(True)
    keys.press("Enter")
    expect(page.locator("#chooser .notice")).to_contain_text("did not answer")
    keys.press("Escape")
    expect(focused).to_have_text("makan")
    assert page.evaluate("window.loaded") == "once" and WordAnalysis.objects.count() == 3
