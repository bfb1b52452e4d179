"""What a speaker does on the cards' page."""

from playwright.sync_api import expect

from annotation.speakers.codes import issue_code

QUEUE = "Object.keys(localStorage).filter(name => name.startsWith('fieldlex-verdict:'))"


def join(page, speaker):
    page.goto("/join/")
    page.locator("#code").fill(issue_code(speaker))
    page.keyboard.press("Enter")
    expect(page.locator("#who")).to_have_text(speaker.name)


def card(page):
    page.locator("#card[data-ready]").wait_for()
    return page.locator("#form").inner_text(), page.locator("#gloss").inner_text()


def tap(page, verdict):
    shown = card(page)
    page.locator(f"[data-verdict={verdict}]").tap()
    return (*shown, verdict)


def hand_to(page, speaker):
    page.locator("#who").tap()
    page.get_by_role("link", name=speaker.name).tap()


def sent(page, left=0):
    for _ in range(400):
        if len(page.evaluate(QUEUE)) == left:
            return
        page.wait_for_timeout(50)
    raise AssertionError(page.evaluate(QUEUE))


def standing(speaker):
    return sorted(speaker.judgments.standing().values_list("form", "gloss", "verdict"))
