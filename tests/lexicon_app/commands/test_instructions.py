"""The lines that pages tell people to paste, pasted into a shell that knows nothing of Fieldlex."""

import html
import os
import re
import shlex
import subprocess
import sys
from contextlib import closing

import pytest
import requests

from lexicon_app.commands.cli import main
from lexicon_app.web.command_lines import cmd_join
from tests.released.releases import RELEASES
from tests.servers import Site, wait_for


def paste(page, typed=""):
    line = html.unescape(re.search(r'<textarea id="command".*?>(.*?)</textarea>', page.text, re.DOTALL)[1])
    environment = {name: value for name, value in os.environ.items() if not name.startswith("FIELDLEX")}
    pasted = subprocess.run(
        line + typed, shell=True, cwd="/", env=environment | {"PATH": ""}, capture_output=True, text=True
    )
    assert pasted.returncode == 0, pasted.stderr
    return pasted.stdout


@pytest.mark.skipif(os.name == "nt", reason="it presses Ctrl+C by a signal")
@pytest.mark.long
def test_a_forgotten_password_and_a_restore_word_for_word(tmp_path):
    with closing(Site(tmp_path / "Field trip's $data")) as site:
        RELEASES[0].unpack(site.data)  # so that an upgrade makes a backup first
        browser = requests.Session()
        link = paste(browser.get(f"{site.start().url}/sign-in/"), " owner").split()[-1]
        fields = dict.fromkeys(["new_password1", "new_password2"], "another password")
        form = browser.get(link).url
        assert browser.post(form, fields | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}).ok

        wait_for(lambda: list(site.data.glob("backups/0002_*")))
        (downloaded := tmp_path / "my backup").write_bytes(
            browser.get(f"{site.url}/backups/download/").content
        )
        oldest, own_file = (browser.get(f"{site.url}/backups/?backup={number}") for number in (1, ""))
        site.web.terminate()
        site.web.wait()
        assert "backups/0001_" in oldest.text.split('id="command"')[1] and "Restored" in paste(oldest)
        assert "Restored" in paste(own_file, f" {shlex.quote(str(downloaded))}")


def test_only_the_laptop_itself_is_shown_its_folders(client, owner, settings):
    assert str(settings.DATA_DIR) not in client.get("/sign-in/", REMOTE_ADDR="127.0.0.2").text


@pytest.mark.parametrize("command", [["serve"], ["password", "owner"]])
def test_a_port_that_cannot_exist_is_refused_at_once(command, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["fieldlex", *command, "--port", "99999"])
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # so that it is put back
    with pytest.raises(SystemExit):
        main()
    assert "99999 is not a port" in capsys.readouterr().err


def test_a_line_for_windows_keeps_each_word_whole():
    words = [r"C:\Ŋɔ\python.exe", "--data-dir", r"C:\R&D", "E:\\my data\\"]
    assert cmd_join(words) == r'C:\Ŋɔ\python.exe --data-dir "C:\R&D" "E:\my data\\"'
