"""A site in use moves: to another address, or to another computer with the other database."""

from contextlib import closing
from random import Random

import requests
from playwright.sync_api import expect

from tests.browser.cards import card, sent, tap
from tests.browser.conftest import launched
from tests.faults.field import Field
from tests.faults.promises import check_verdicts
from tests.leases import Lease
from tests.released.contents import database_of


def new_speaker(field, size):
    """With a session of their own."""
    name = f"phone-{field.call('get', 'speakers/')['count']}"
    speaker = field.call("post", "speakers/", json={"name": name})
    entries = [entry["id"] for entry in field.call("get", "entries/")["results"][:size]]
    field.call("post", "sessions/", json={"entries": entries, "speakers": [name]})
    return speaker


def join_path(field, speaker):
    code = field.call("post", f"speakers/{speaker['id']}/code/")["code"]
    return f"/join/?code={code}"


def judgments(field, speaker):
    return field.call("get", "judgments/", params={"speaker": speaker["name"]})["results"]


def change_address(field, random):
    """The phone's tab is closed with verdicts unsent, and the old address never returns."""
    speaker = new_speaker(field, 3)
    with closing(Lease(field.site.port)) as lease, launched() as browser:
        phone = browser.new_context(has_touch=True)
        page = phone.new_page()
        page.goto(lease.url + join_path(field, speaker))
        card(page)
        lease.move(3)
        given = [tap(page, verdict) for verdict in ("correct", "incorrect")]
        page.close()
        page = phone.new_page()
        page.goto(lease.url + join_path(field, speaker))
        page.locator("#collect").tap()
        given.append(tap(page, "ambiguous"))
        expect(page.get_by_text("All done")).to_be_visible()
        sent(page)
    arrived = [(each["form"], each["gloss"], each["verdict"]) for each in judgments(field, speaker)]
    assert sorted(arrived) == sorted(given)


def restore_elsewhere(field, folder, **services):
    """The backup is made in mid-run. Old tokens and phones work at the new site, and it takes new work."""
    speaker, phone = new_speaker(field, 1), requests.Session()
    seat = phone.get(field.site.url + join_path(field, speaker)).url.removeprefix(field.site.url)
    (held,) = phone.get(f"{field.site.url}{seat}deck/").json()["cards"]
    with field.during("run", Random(0)), closing(Field(folder, **services)) as moved:
        verdicts = field.verdicts()
        (folder / "saved").write_bytes(field.browser.get(f"{field.site.url}/backups/download/").content)
        field.release()
        assert moved.site.command("restore", folder / "saved").stderr == ""
        moved.revive()
        moved.headers, moved.project = field.headers, field.project.replace(field.site.url, moved.site.url)
        moved.sent, moved.texts, moved.runs = {**field.sent}, {*field.texts}, {*field.runs}
        moved.start_judges("speaker-3", "speaker-4")
        assert moved.finish(field.run)["status"] == "done"

        verdict = {"entry": held["entry"], "session": held["session"], "verdict": "correct", "key": "held"}
        token = {"X-CSRFToken": phone.cookies["csrftoken"]}
        phone.post(f"{moved.site.url}{seat}verdicts/", json=verdict, headers=token).raise_for_status()
        assert [each["form"] for each in judgments(moved, speaker)] == [held["form"]]
        assert moved.upload(10)
        assert moved.finish(moved.start_run())["status"] == "done"
        moved.wait_for_verdicts()
        moved.check()
        with database_of(moved.site) as database:
            check_verdicts(database, verdicts)
