"""The icons, in a home folder of their own. GLib reads Linux's, as a desktop does."""

import argparse
import ctypes.util
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest
import requests

from lexicon_app.commands import desktop, serve
from tests.servers import PASSWORD, free_port, listening, migrated_sqlite, missing, wait_for
from tests.terminal import Window

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's terminals")
READY = "To stop Fieldlex, close it or press Ctrl+C."
LAUNCH = """
import ctypes, os, sys
gio = ctypes.CDLL("libgio-2.0.so.0")
gio.g_desktop_app_info_new_from_filename.restype = ctypes.c_void_p
icon = ctypes.c_void_p(gio.g_desktop_app_info_new_from_filename(os.fsencode(sys.argv[1])))
sys.exit(not gio.g_app_info_launch(icon, None, None, None))
"""


class Home:
    def __init__(self, folder, stack):
        self.folder, self.stack, self.port = folder, stack, free_port()
        self.desktop, self.data, programs = (
            folder / "Desktop",
            folder / ".local/share/fieldlex",
            folder / "bin",
        )
        for each in (self.desktop, self.data, programs):
            each.mkdir(parents=True)
        (self.data / "fieldlex.sqlite3").write_bytes(migrated_sqlite())
        (self.data / "port").write_text(str(self.port))
        (self.desktop / "random.py").write_text("raise SystemExit('a script of the user')")
        (folder / "opened").touch()
        # A browser and a terminal that note what they were asked to open.
        for name, script in {"browser": 'echo "$1" >> ~/opened', "xterm": r'printf "%s\0" "$@"'}.items():
            (programs / name).write_text(f"#!/bin/sh\n{script}\n")
            (programs / name).chmod(0o755)
        (programs / "setsid").symlink_to(shutil.which("setsid"))
        self.environment = {
            "HOME": str(folder),
            "PATH": str(programs),
            "BROWSER": "browser",
            "LANG": "C.UTF-8",
            "PYTHONPATH": os.environ.get("PYTHONPATH", ""),
        }

    def window(self, *command, folder=None):
        window = Window(command, self.environment, folder or self.desktop)
        self.stack.callback(window.clear_away)
        return window

    def double_click(self, name):
        if not ctypes.util.find_library("gio-2.0"):
            missing("GLib")
        launch = [sys.executable, "-c", LAUNCH, self.desktop / name]
        asked = subprocess.run(launch, env=self.environment, stdout=subprocess.PIPE, check=True).stdout
        return self.window(*asked.split(b"\0")[1:-1])

    def opened(self, count):
        wait_for(lambda: len((self.folder / "opened").read_text().split()) >= count)
        *earlier, last = (self.folder / "opened").read_text().split()
        assert len(earlier) == count - 1
        return last


@pytest.fixture
def home(tmp_path):
    with ExitStack() as stack:
        yield Home(tmp_path / 'Ŋɔ̃\'s "100%f" $HOME `x` \\n', stack)


def started_by(window):
    """Once the worker is among them."""
    children = psutil.Process(window.process.pid).children
    wait_for(lambda: any("laptop_worker" in " ".join(each.cmdline()) for each in children(recursive=True)))
    return children(recursive=True)


def all_ended(processes):
    return wait_for(lambda: not any(map(runs, processes)), 30)


def runs(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_from_the_install_line_to_phones(home):
    first = home.window(sys.executable, "-m", "lexicon_app", "desktop", folder=home.folder)
    first.shows(READY)
    assert "/setup/" in home.opened(1)
    assert {path.name for path in home.folder.glob(".local/share/applications/*")} == {
        path.name for path in home.desktop.glob("*.desktop") if os.access(path, os.X_OK)
    }

    assert home.double_click("Fieldlex.desktop").ended() == 0
    browser, link = requests.Session(), home.opened(2)
    account = {"username": "owner", "password1": PASSWORD, "password2": PASSWORD}
    browser.get(link)
    assert browser.post(link, account | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}).url != link

    refused = home.double_click("Fieldlex-with-phones.desktop").shows("Press Enter")
    assert "running without phones. Close its window" in refused.text() and refused.process.poll() is None
    refused.type("\n")
    refused.ended()

    processes = started_by(first)
    first.type("\x03")
    assert first.ended() == 0 and all_ended(processes) and "Traceback" not in first.text()

    # An impatient hand clicks twice.
    windows = [home.double_click("Fieldlex-with-phones.desktop") for _ in range(2)]
    url = f"http://127.0.0.1:{home.port}/"
    assert home.opened(4) == url
    assert requests.get(f"{url}join/", headers={"Host": "laptop.local"}).ok
    wait_for(lambda: any(window.process.poll() == 0 for window in windows))
    (running,) = (window for window in windows if window.process.poll() is None)
    wait_for(lambda: requests.get(f"{url}healthz").json()["worker"])
    processes = started_by(running)
    running.close()
    # A process is a zombie once its first thread has ended, while the others may still hold the port.
    assert all_ended(processes) and wait_for(lambda: not listening(home.port), 30)


def test_a_macs_icon_runs_in_a_shell_and_keeps_an_error_in_sight(home, monkeypatch, settings):
    settings.DATA_DIR = home.data
    monkeypatch.setattr(desktop.platformdirs, "user_desktop_path", lambda: home.desktop)
    with monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        mac.setattr(desktop, "start_django", lambda _: None)
        mac.setattr(serve, "run", lambda _: None)
        desktop.run(argparse.Namespace(data_dir=home.data))
    (home.data / "fieldlex.sqlite3").write_text("no database " * 100)
    window = home.window(home.desktop / "Fieldlex (fieldlex).command").shows("Press Enter")
    assert "Cannot open the database" in window.text() and window.process.poll() is None


def test_an_icon_moves_on_from_a_port_that_is_taken(capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken, spare = other.getsockname()[1], free_port()
        with serve._bind("127.0.0.1", [taken, spare]) as bound:
            assert bound.getsockname()[1] == spare
    assert f"has port {taken}, so Fieldlex is on {spare}" in capsys.readouterr().out
