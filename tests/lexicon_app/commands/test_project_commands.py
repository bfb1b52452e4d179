import numpy as np
import soundfile

from tests.sample import SAMPLE
from tests.servers import wait_for


def test_files_go_in_and_out_beside_a_running_site(laptop):
    api = laptop.create_owner()
    api.post(f"{laptop.url}/api/v1/projects/", json={"name": "Trip"})
    project = f"{laptop.url}/api/v1/projects/1"
    (laptop.folder / "list.tsv").write_text("form\tgloss\nrumah\thouse\n", encoding="utf-8")
    soundfile.write(laptop.folder / "2.wav", np.zeros(800), 8000)
    assert "The projects are: 1: Trip" in laptop.command("add", SAMPLE, "--project", "Other").stderr
    assert "717 added" in laptop.command("add", SAMPLE, "--project", "Trip", "--recordings", "*.wav").stdout
    assert "1 known word" in laptop.command("add", "list.tsv", "--known", "--project", "1").stdout
    assert api.get(f"{project}/utterances/2/audio/").content.startswith(b"RIFF")

    run = api.post(f"{project}/runs/").json()["id"]
    wait_for(lambda: api.get(f"{project}/runs/{run}/").json()["status"] == "done")
    laptop.command("export", "mdf", "known.sfm", "--project", "Trip", "--kind", "known")
    assert (laptop.folder / "known.sfm").read_text(encoding="utf-8-sig").count("\\lx ") == 1
    assert "/reset/" in laptop.command("password", "owner").stdout
