"""A laptop whose disk something else has filled."""

import io
import os
import shutil
import sys
from contextlib import closing

import pytest
import requests
import soundfile

from tests.faults.disks import Disk
from tests.servers import PASSWORD, Site, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the disk is a tmpfs")


def recording(size):
    file = io.BytesIO()
    with soundfile.SoundFile(file, "w", 8000, 1, "PCM_16", format="WAV") as sound:
        sound.buffer_write(os.urandom(size), "int16")
    return {"file": ("long.wav", file.getvalue())}


def sign_in(site):
    browser = requests.Session()
    browser.get(f"{site.url}/sign-in/")
    fields = {"username": "owner", "password": PASSWORD, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    return browser.post(f"{site.url}/sign-in/", fields)


def test_people_sign_in_are_told_and_can_make_room(tmp_path):
    site = Site(tmp_path)
    with closing(Disk(site.data)) as disk, closing(site):
        if not disk.mounted:
            pytest.skip("mounting a tmpfs is not permitted")
        api = site.start().create_owner()
        project = api.post(f"{site.url}/api/v1/projects/", json={"name": "Crowded"}).json()["id"]
        recordings = f"{site.url}/api/v1/projects/{project}/recordings/"
        api.post(recordings, files=recording(45 * 10**6)).raise_for_status()
        site.close()
        shutil.rmtree(site.data / "backups", ignore_errors=True)  # a slow first start leaves one
        site.start().wait_for_worker()
        (backup,) = wait_for(lambda: list(site.data.glob("backups/*.fieldlex"))[-1:])
        wait_for((site.data / "reserve").exists)

        with disk.full([]):
            page = sign_in(site)
            assert (page.status_code, "nearly full" in page.text, site.health()) == (200, True, 503)
            assert api.post(recordings, files=recording(10**6)).status_code == 507
            (stored,) = api.get(recordings).json()["results"]
            api.delete(f"{recordings}{stored['id']}/").raise_for_status()
            assert site.health() == 200 and "nearly full" not in sign_in(site).text
        site.close()
        assert "uploaded again: 1" in site.command("restore", backup).stderr
