"""The package works away from its checkout. The libraries come from this environment."""

import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import requests

from tests.sample import SAMPLE
from tests.servers import Site

CHECKOUT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet"]
ALONE = ["--no-deps", "--no-build-isolation", "--no-index"]


def test_a_wheel_serves_and_induces(tmp_path):
    subprocess.run([*PIP, "wheel", *ALONE, "--wheel-dir", tmp_path, CHECKOUT], check=True)
    subprocess.run(
        [*PIP, "install", *ALONE, "--target", tmp_path / "lib", *tmp_path.glob("*.whl")], check=True
    )
    program = [shutil.which("fieldlex", path=tmp_path / "lib" / ("Scripts" if os.name == "nt" else "bin"))]
    with closing(Site(tmp_path / "site", program=program, PYTHONPATH=str(tmp_path / "lib"))) as site:
        assert str(tmp_path / "lib") in site.command("diffsettings").stdout
        assert site.command("induce", SAMPLE, "--out", "out").returncode == 0
        assert "rumah\thouse" in (site.folder / "out" / "lexicon.tsv").read_text(encoding="utf-8")
        browser = site.start().wait_for_worker().create_owner()
        page = browser.post(f"{site.url}/sample/", {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        assert "sentences are ready" in page.text
        assert requests.get(f"{site.url}/static/fonts/CharisSIL-Regular.woff2").ok
        assert "Entrer" in requests.get(f"{site.url}/join/", headers={"Accept-Language": "fr"}).text
