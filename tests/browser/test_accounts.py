"""Members, archives and backups, with an unsteady hand."""

from playwright.sync_api import expect

from tests.browser.steps import click, sign_up
from tests.released.releases import LATEST


def test_an_import_and_its_members(laptop, device, look):
    page = device().new_page()
    sign_up(page, laptop.setup_link(), "keeper")
    page.get_by_label("Project name").fill("Once")
    page.get_by_role("button", name="Create project").dblclick(delay=30)
    expect(page.locator(".place")).to_have_text("Once")
    page.goto(laptop.url)
    expect(page.get_by_role("link", name="Once")).to_have_count(1)

    with page.expect_navigation():
        page.locator("input[name=file]").set_input_files(LATEST.archive)
    project = page.url
    page.goto(f"{project}settings/members/")
    click(page, "Make an invitation link")
    link = page.locator("#link").input_value()
    page.reload()
    expect(page.locator("#link")).to_have_value(link)
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)

    page.goto(link)
    look(page, "already-a-member")
    sign_up(device().new_page(), link, "colleague")
    page.goto(f"{project}settings/members/")
    role = page.get_by_label("Role of colleague")
    role.press("ArrowUp")
    expect(role).to_have_value("owner")
    page.goto(page.url)
    expect(role).to_have_value("linguist")
    (laptop.data / "backup-failed").write_text("The disk is too full.", encoding="utf-8")
    for name, url in [
        ("members", page.url),
        ("archive", f"{project}settings/archive/"),
        ("backups", f"{laptop.url}/backups/"),
    ]:
        page.goto(url)
        look(page, name)

    page.context.clear_cookies()
    page.goto(laptop.url)
    page.get_by_text("Forgotten your password?").click()
    look(page, "forgotten-password")
