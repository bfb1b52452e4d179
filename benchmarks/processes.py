"""Whole processes, as a user meets them: `fieldlex induce`, eflomal, and a run from the browser."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks import corpora
from benchmarks.cpu import children_seconds

_EFLOMAL = "import eflomal; eflomal.Aligner().align(open('forms'), open('glosses'), 'forward', 'reverse')"
_READING = 3  # seconds before the button is pressed; nobody is quicker, and the worker has then started
# Playwright's own wait for the link would look only every half second.
_OPEN_AT_ONCE = """addEventListener("load", () =>
    [...document.links].find((link) => link.text === "Open the lexicon")?.click())"""


def _seconds(folder: str, *arguments: str) -> float:
    start = children_seconds()
    subprocess.run([sys.executable, *arguments], cwd=folder, check=True, capture_output=True)
    return children_seconds() - start


def induce_seconds(name: str, seed: int) -> float:
    """CPU time, with start-up, reading the file, the lexemes and writing the results."""
    with tempfile.TemporaryDirectory() as folder:
        options = "--out=out", f"--seed={seed}", "--threads=1"
        return _seconds(folder, "-m", "lexicon_app", "induce", str(corpora.path(name).resolve()), *options)


def eflomal_seconds(name: str) -> float:
    """CPU time to align the reference words in both directions."""
    with tempfile.TemporaryDirectory() as folder:
        for file, table in ("forms", f"{name}.words"), ("glosses", name):
            Path(folder, file).write_text("".join(row[-1] + "\n" for row in corpora.rows(table)), "utf-8")
        return _seconds(folder, "-X", "utf8", "-c", _EFLOMAL)


def site_seconds(name: str) -> float:
    """Wall time in Chromium, from pressing "Find the words" to the lexicon on screen."""
    from playwright.sync_api import sync_playwright

    from tests.browser.conftest import QUIET
    from tests.browser.steps import click, drop, new_project, sign_up
    from tests.servers import Site

    chromium = os.environ.get("FIELDLEX_CHROMIUM") or shutil.which("chromium")
    with tempfile.TemporaryDirectory() as folder, closing(Site(folder)) as site, sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium, args=QUIET).new_page()
        sign_up(page, site.start().wait_for_worker().setup_link(), "owner")
        new_project(page, name)
        drop(page, corpora.path(name))
        click(page, "Add this text")
        button = page.get_by_role("button", name="Find the words").first
        time.sleep(_READING)
        page.add_init_script(_OPEN_AT_ONCE)
        start = time.perf_counter()
        button.dispatch_event("click")
        page.wait_for_url("**/lexicon/")
        return time.perf_counter() - start
