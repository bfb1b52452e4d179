"""What a linguist does on the way to whatever a test is about."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.servers import PASSWORD

RUN_TIMEOUT = 300_000
MICROPHONE = """
navigator.mediaDevices.getUserMedia = async () => {
  const sound = new AudioContext(), tone = sound.createOscillator();
  const output = tone.connect(sound.createMediaStreamDestination());
  tone.start();
  return output.stream;
};
"""


def click(page, name):
    page.get_by_role("button", name=name, exact=True).or_(
        page.get_by_role("link", name=name, exact=True)
    ).first.click()


def sign_up(page, link, name):
    page.goto(link)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    click(page, "Create account")


def invite_speaker(page, phone, name):
    click(page, "Settings")
    click(page, "Members")
    page.get_by_label("Role", exact=True).select_option("speaker")
    click(page, "Make an invitation link")
    sign_up(phone, page.locator("#link").input_value(), name)


def new_project(page, name):
    page.get_by_label("Project name").fill(name)
    click(page, "Create project")


def drop(page, *paths):
    with page.expect_navigation():
        page.locator("input[type=file]").set_input_files(paths)


def run_to_lexicon(page, button="Find the words"):
    click(page, button)
    page.get_by_role("link", name="Open the lexicon").click(timeout=RUN_TIMEOUT)
    expect(page.get_by_role("heading", name="Lexicon")).to_be_visible()


def judge(page, keys):
    """Returns each card's form and gloss, since a session deals them in a random order."""
    pairs = []
    for key in keys:
        form = page.locator("#card[data-ready] .pair").inner_text()
        pairs.append((page.locator("#form").text_content().strip("/"), page.locator("#gloss").text_content()))
        page.keyboard.press(key)
        expect(page.locator("#card .pair")).not_to_have_text(form, use_inner_text=True)
    expect(page.locator("#pending")).to_be_hidden()
    return pairs


def accessible(page):
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
