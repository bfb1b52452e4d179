import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from tests.servers import missing

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=20_000)


@contextmanager
def launched():
    """Playwright's event loop is in this thread meanwhile, so Django has to be told that it may query."""
    path = os.environ.get("FIELDLEX_CHROMIUM") or shutil.which("chromium") or missing("Chromium")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="package")
def chromium():
    with launched() as browser:
        yield browser


@pytest.fixture
def device(chromium):
    """Makes a browser context with cookies of its own. Script errors and policy violations fail the test."""
    contexts, faults = [], []

    def make(width=1200, height=800, **options):
        context = chromium.new_context(viewport={"width": width, "height": height}, **options)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def look():
    """Checks that a page fits a phone. Saves it wide and narrow to the folder FIELDLEX_SCREENSHOTS."""

    def check(page, name):
        size = page.viewport_size
        for width in (360, 1200):
            page.set_viewport_size({"width": width, "height": 800})
            if folder := os.environ.get("FIELDLEX_SCREENSHOTS"):
                page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True)
            assert page.evaluate("document.documentElement.scrollWidth") <= width, (
                f"{name} overflows {width} px"
            )
        page.set_viewport_size(size)

    return check


@pytest.fixture
def linguist(live_server, device, owner, settings):
    client, context = Client(), device(base_url=live_server.url)
    client.force_login(owner)
    name = settings.SESSION_COOKIE_NAME
    context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
    return context.new_page()
