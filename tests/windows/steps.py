"""A linguist's first days on Windows, in order. `.ci/windows` runs them, and plain `pytest` does not."""

import html
import io
import os
import re
import shutil
import zipfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
import requests
import soundfile
import xlsxwriter

from lexicon_app.formats.writers.registry import EXPORTS
from tests.lexicon_app.formats.test_audio import encoded, sine
from tests.released.releases import RELEASES
from tests.sample import SAMPLE
from tests.servers import PASSWORD, Site, free_port, listening, wait_for
from tests.windows.wine import CHECKOUT, Laptop, clean

READY = "close it or press Ctrl+C."
PROJECT = "Tʃʼoːɾ ŋɔ̃"
PORT = free_port()
URL = f"http://127.0.0.1:{PORT}"
API = f"{URL}/api/v1/projects/1"
SOUNDS = {
    "m4a": ("ipod", "aac"),
    "webm": ("webm", "libopus"),
    "mp3": ("mp3", "mp3"),
    "wav": ("wav", "pcm_s16le"),
}


@pytest.fixture(scope="module")
def laptop():
    with closing(Laptop(Path(os.environ["FIELDLEX_WINDOWS"]))) as laptop:
        yield laptop
        assert all(clean(window.text()) for window in laptop.windows)


@pytest.fixture(scope="module")
def owner():
    with requests.Session() as browser:
        browser.hooks["response"] = [lambda answer, **_: answer.raise_for_status()]
        yield browser


@pytest.fixture(scope="module")
def papers(laptop):
    (folder := laptop.desktop / "ɸiːɫd ɲoʊts [1]").mkdir()
    return folder


@pytest.fixture(scope="module")
def linux(owner, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("linux"))
    (site.folder / "backup").write_bytes(owner.get(f"{URL}/backups/download/").content)
    assert site.command("restore", "backup").stderr == ""
    return site


def contents(export):
    """Each file's, without the time of writing, or the line ends of JSON."""
    files = {"": export}
    if zipfile.is_zipfile(io.BytesIO(export)):
        with zipfile.ZipFile(io.BytesIO(export)) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
    times = rb"T\d\d:\d\d:\d\d|<!-- Fieldlex .* -->"  # the seal covers the time
    return {
        name: re.sub(times, b"", data.replace(b"\r", b"") if name.endswith(".json") else data)
        for name, data in files.items()
    }


def start(laptop, icon="Fieldlex.lnk"):
    window, address = laptop.opened(lambda: laptop.run_icon(icon).shows(READY))
    assert address == f"{URL}/"
    return window


def stopped(laptop):
    return wait_for(lambda: not laptop.processes() and not listening(PORT), 60)


def press_ctrl_c(laptop, window):
    wait_for(lambda: requests.get(f"{URL}/healthz").json()["worker"] and laptop.processes("laptop_worker"))
    window.type("\x03")
    return stopped(laptop)


def status(owner, run):
    return owner.get(f"{API}/runs/{run}/").json()["status"]


def finished(owner, run):
    wait_for(lambda: status(owner, run) not in ("queued", "running"), 1800)
    return status(owner, run) == "done"


def judgments(owner):
    return owner.get(f"{API}/judgments/").json()["results"]


def pitch(sound):
    samples, rate = soundfile.read(io.BytesIO(sound))
    return np.abs(np.fft.rfft(samples, rate)).argmax()


def test_the_readmes_line_installs_and_opens_the_set_up_link(laptop, owner):
    line = re.search(r"python3 -m venv .* desktop", (CHECKOUT / "README.md").read_text(encoding="utf-8"))[0]
    laptop.data.mkdir()
    (laptop.data / "port").write_text(str(PORT))
    # conda-forge's Python has no `py`, which comes with python.org's.
    typed = line.replace("python3", "python").replace(".venv/bin/", ".venv\\Scripts\\")
    window, link = laptop.opened(lambda: laptop.prompt(typed).shows(READY, 1800))
    assert laptop.path(laptop.data) in window.text()
    owner.get(link)
    account = {"username": "owner", "password1": PASSWORD, "password2": PASSWORD}
    owner.post(link, account | {"csrfmiddlewaretoken": owner.cookies["csrftoken"]})
    token = requests.post(f"{URL}/api/v1/tokens/", json={"username": "owner", "password": PASSWORD}).json()
    owner.headers["Authorization"] = f"Token {token['token']}"
    assert "javascript" in owner.get(f"{URL}/static/js/site.js").headers["Content-Type"]


def test_ctrl_c_stops_the_site_and_its_worker(laptop):
    assert press_ctrl_c(laptop, laptop.windows[0])


def test_a_second_double_click_opens_the_running_site(laptop):
    for _ in range(2):
        assert laptop.opened(lambda: laptop.double_click("Fieldlex.lnk"))[1] == f"{URL}/"
    wait_for(lambda: len(laptop.processes("serve")) == 1)
    # Wine's cmd runs what follows `||` even after a success, so only a failure's pause can be checked.
    refused = laptop.run_icon("Fieldlex with phones.lnk").shows("Press any key")
    assert "running without phones" in refused.text() and refused.process.poll() is None


def test_closing_the_window_stops_the_site_and_its_worker(laptop):
    assert laptop.processes("serve") and wait_for(lambda: laptop.processes("laptop_worker"))
    laptop.close_consoles()
    assert stopped(laptop)


def test_the_other_icon_lets_phones_in(laptop):
    start(laptop, "Fieldlex with phones.lnk")
    assert requests.get(f"{URL}/join/", headers={"Host": "laptop.local"}).ok


def test_texts_word_lists_and_recordings_go_in(laptop, owner, papers):
    owner.post(f"{URL}/api/v1/projects/", json={"name": PROJECT})
    (text := papers / "ʔaʊ̯ ŋ.tsv").write_bytes(SAMPLE.read_bytes())
    for number, (extension, kind) in enumerate(SOUNDS.items(), 1):
        (papers / f"{number}.{extension}").write_bytes(encoded(sine(200 * number), *kind).getvalue())
    patterns = [papers / f"*.{extension}" for extension in SOUNDS]
    assert "ʔaʊ̯ ŋ.tsv: 717 added" in laptop.fieldlex(
        "add", text, "--project", PROJECT, "--recordings", *patterns
    )
    heard = [pitch(owner.get(f"{API}/utterances/{number}/audio/").content) for number in (1, 2, 3, 4)]
    assert heard == [200, 400, 600, 800]

    with xlsxwriter.Workbook(words := papers / "wɜːdz.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["form", "gloss"])
        sheet.write_row(1, 0, ["rumah", "house"])
    assert "1 known word" in laptop.fieldlex("add", words, "--known", "--project", PROJECT)
    table = "transcription\ttranslation\nrumah baru\ta new house\n"
    owner.post(f"{API}/corpora/", files={"file": ("aux.tsv", table)})


def test_a_run_outlasts_the_end_of_the_sites_process(laptop, owner):
    run = owner.post(f"{API}/runs/").json()["id"]
    wait_for(lambda: status(owner, run) == "running")
    for process in laptop.processes("serve --open"):  # as the Task Manager does, sparing the worker
        process.kill()
    assert stopped(laptop)
    start(laptop)
    assert finished(owner, run)
    assert ("rumah", "house") in [
        (row["form"], row["gloss"]) for row in owner.get(f"{API}/entries/").json()["results"]
    ]


def test_a_speaker_judges_and_records(owner):
    speaker = owner.post(f"{API}/speakers/", json={"name": "speaker-ŋ"}).json()["id"]
    owner.post(f"{API}/sessions/", json={"size": 10})
    phone = requests.Session()
    seat = phone.get(f"{URL}/join/", params=owner.post(f"{API}/speakers/{speaker}/code/").json()).url
    cards = phone.get(f"{seat}deck/").json()["cards"]
    phone.headers["X-CSRFToken"] = phone.cookies["csrftoken"]
    for card in cards:
        assert phone.post(f"{seat}verdicts/", json={"entry": card["entry"], "verdict": "correct"}).ok
    assert len(judgments(owner)) == 10
    owner.post(
        f"{URL}/projects/1/lexicon/{cards[0]['entry']}/spoken/record/",
        {"speaker": speaker, "csrfmiddlewaretoken": owner.cookies["csrftoken"]},
        files={"audio": ("ŋ.webm", encoded(sine(300), *SOUNDS["webm"]).getvalue())},
    )
    assert pitch(phone.get(f"{seat}audio/{cards[0]['id']}/").content) == 300


def test_the_spelling_is_learnt(owner):
    """Before the backup that Linux exports from, which would otherwise have a run under way."""
    assert finished(owner, owner.post(f"{API}/spelling/").json()["id"])
    assert "dokter" in owner.get(f"{API}/exports/csv/").text


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_is_what_linux_makes_of_the_same_data(owner, linux, name):
    assert linux.command("export", name, name, "--project", PROJECT).stderr == ""
    made = contents(owner.get(f"{API}/exports/{name}/").content)
    assert made == contents((linux.folder / name).read_bytes()) and any(made.values())
    assert name != "elan" or "aux_.eaf" in made


def test_the_commands_take_and_print_ipa(laptop, papers):
    assert "ŋ" in laptop.fieldlex("read", papers / "ʔaʊ̯ ŋ.tsv")
    laptop.fieldlex("induce", papers / "ʔaʊ̯ ŋ.tsv", "--out", papers / "aʊt")
    assert "rumah\thouse" in (papers / "aʊt" / "lexicon.tsv").read_text(encoding="utf-8")
    laptop.fieldlex("export", "csv", papers / "ʃiːt.csv", "--project", PROJECT)
    assert "rumah" in (papers / "ʃiːt.csv").read_text(encoding="utf-8")


def test_a_file_that_another_program_has_open(laptop, papers):
    (target := papers / "ʃiːt.fieldlex").write_text("older")
    holder = laptop.window("python", "-c", f"file = open(r'{laptop.path(target)}'); input('held')").shows(
        "held"
    )
    refusal = laptop.fieldlex("backup", target, status=1)
    assert "open in another program" in refusal and target.read_text() == "older"
    assert not list(papers.glob("*.partial"))

    # A virus scanner lets go by itself.
    saving = laptop.window(r".venv\Scripts\fieldlex.exe", "backup", laptop.path(target))
    wait_for(lambda: any(map(zipfile.is_zipfile, papers.glob("*.partial"))))
    holder.type("\r")
    assert saving.ended() == 0 and zipfile.is_zipfile(target)


def test_a_backup_is_restored_by_the_line_that_the_page_gives(laptop, owner, papers):
    before, backup = judgments(owner), papers / "bækʌp.fieldlex"
    assert "Saved" in laptop.fieldlex("backup", backup)
    entry = owner.get(f"{API}/entries/").json()["results"][50]["id"]
    owner.post(f"{API}/judgments/", json={"entry": entry, "speaker": "speaker-ŋ", "verdict": "incorrect"})
    (recording, *_) = owner.get(f"{API}/recordings/").json()["results"]
    owner.delete(f"{API}/recordings/{recording['id']}/")
    page = owner.get(f"{URL}/backups/?backup=").text
    line = html.unescape(re.search(r'<textarea id="command".*?>(.*?)</textarea>', page, re.DOTALL)[1])
    assert "already running" in laptop.fieldlex("restore", backup, status=1)

    for window in laptop.windows:
        window.close()
    assert stopped(laptop)
    laptop.prompt(f'{line} "{laptop.path(backup)}"').shows("Restored the backup")
    assert stopped(laptop)
    window = start(laptop)
    assert judgments(owner) == before
    assert pitch(owner.get(f"{API}/utterances/1/audio/").content) == 200
    assert press_ctrl_c(laptop, window)


def test_data_of_the_first_release_opens_in_a_folder_with_icons_of_its_own(laptop):
    release, folder = RELEASES[0], laptop.desktop / "ɔːld dɛɪtə 100% #1"
    release.unpack(folder)
    (folder / "port").write_text(str(PORT))
    first = laptop.window(r".venv\Scripts\fieldlex.exe", "desktop", "--data-dir", laptop.path(folder))
    assert press_ctrl_c(laptop, first.shows(READY))
    assert list(folder.glob("backups/*_upgrade_*"))

    window = start(laptop, f"Fieldlex ({folder.name}).lnk")
    found = requests.get(
        f"{URL}/api/v1/projects/{release.project}/judgments/",
        headers={"Authorization": f"Token {release.token}"},
    )
    assert found.json()["count"] == len(release.rows["annotation.judgment"])
    assert press_ctrl_c(laptop, window)
    assert "Restored" in laptop.fieldlex(
        "restore", Path(shutil.copy(release.backup, laptop.desktop)), "--data-dir", folder
    )


def test_no_path_is_too_long_for_windows(laptop):
    """Wine takes any length. This allows for the longest name that an account can have."""
    longest = max(map(laptop.path, laptop.home.rglob("*")), key=len)
    assert list(laptop.data.rglob("*.nbc")), "the compiled models are among them"
    assert len(longest) - len(laptop.home.name) + 20 + len(".tmp.0123456789abcdef") < 260, longest
