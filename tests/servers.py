"""Real processes on loopback: the site, its workers, and a throwaway PostgreSQL and Redis."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import pytest
import requests

PASSWORD = "a long password"


def missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return result


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def end(process):
    process.terminate()
    try:
        process.wait(20)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


@cache
def migrated_sqlite():
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder)
        site.command("migrate").check_returncode()
        return (site.data / "fieldlex.sqlite3").read_bytes()


class Postgres:
    def __init__(self):
        found = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None) or shutil.which("initdb")
        if not found:
            missing("PostgreSQL")
        self.bin, self.port = Path(found).resolve().parent, free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="fieldlex-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-D", self.folder, "-U", "fieldlex", "--auth=trust", "--no-sync", "-E", "UTF8")
        self.start()
        self.template = None

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "start", "-D", self.folder, "-l", self.folder / "log", "-o", options)

    def stop(self, mode="immediate"):
        self._run("pg_ctl", "stop", "-D", self.folder, "-m", mode)

    def new_database(self, template="template1"):
        name = f"fieldlex_{time.time_ns()}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "fieldlex", "-T", template, name)
        return f"postgres://fieldlex@127.0.0.1:{self.port}/{name}"

    def migrated_database(self):
        """Copying takes a fraction of the seconds that migrating does."""
        if not self.template:
            url = self.new_database()
            Site(self.folder / "template", DATABASE_URL=url).command("migrate").check_returncode()
            self.template = url.rpartition("/")[2]
        return self.new_database(self.template)

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        subprocess.run(
            [self.bin / program, *arguments],
            user=self.user,
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )


class Redis:
    def __init__(self):
        if not shutil.which("redis-server"):
            missing("Redis")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        wait_for(lambda: listening(self.port))

    def close(self):
        end(self.process)


class Site:
    """`fieldlex serve` on a data folder of its own."""

    def __init__(self, folder, *arguments, program=(sys.executable, "-m", "lexicon_app"), **environment):
        self.folder, self.arguments, self.program, self.port = Path(folder), arguments, program, free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.url, self.log, self.data = (
            f"http://127.0.0.1:{self.port}",
            self.folder / "log",
            self.folder / "data",
        )
        self.environment = os.environ | {"FIELDLEX_DATA_DIR": str(self.data), **environment}
        self.processes = []

    def migrated(self):
        """Spares a site on SQLite its first start's migrations."""
        self.data.mkdir(mode=0o700)
        (self.data / "fieldlex.sqlite3").write_bytes(migrated_sqlite())
        return self

    def spawn(self, *arguments):
        with self.log.open("ab") as log:
            process = subprocess.Popen(
                [*self.program, *arguments], env=self.environment, cwd=self.folder, stdout=log, stderr=log
            )
        self.processes.append(process)
        return process

    def command(self, *arguments):
        return subprocess.run(
            [*self.program, *arguments],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
        )

    def start(self):
        self.web = self.spawn("serve", "--port", str(self.port), *self.arguments)
        wait_for(lambda: self.web.poll() is not None or self.health())
        assert self.web.poll() is None, self.output()
        return self

    def health(self):
        try:
            return requests.get(f"{self.url}/healthz", timeout=60).status_code
        except requests.ConnectionError:
            return None

    def wait_for_worker(self):
        wait_for(lambda: self.health() and requests.get(f"{self.url}/healthz", timeout=60).json()["worker"])
        return self

    def output(self):
        return self.log.read_text(encoding="utf-8")

    def setup_link(self):
        return re.findall(r"http\S+/setup/\S+", self.output())[-1]

    def create_owner(self):
        """Returns a `requests` session that carries the new account's API token."""
        browser = requests.Session()
        browser.get(self.setup_link())
        account = {"username": "owner", "password1": PASSWORD, "password2": PASSWORD}
        browser.post(
            self.setup_link(), {**account, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        ).raise_for_status()
        token = requests.post(
            f"{self.url}/api/v1/tokens/", json={"username": "owner", "password": PASSWORD}
        ).json()
        browser.headers["Authorization"] = f"Token {token['token']}"
        return browser

    def close(self):
        for process in self.processes:
            end(process)
