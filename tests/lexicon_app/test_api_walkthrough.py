import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from django.core.management import call_command

from tests.sample import SAMPLE
from tests.servers import PASSWORD, missing

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_manuals_curl_commands_work(laptop, tmp_path):
    if not shutil.which("curl") or not shutil.which("bash"):
        missing("curl or bash")
    laptop.create_owner()
    shutil.copy(SAMPLE, tmp_path / "corpus.tsv")
    script = "".join(re.findall(r"```bash\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL))
    environment = os.environ | {"SITE": laptop.url, "NAME": "owner", "PASSWORD": PASSWORD}
    subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script], cwd=tmp_path, env=environment, check=True, timeout=400
    )
    (pair,) = json.loads((tmp_path / "agreement.json").read_bytes())["pairs"]
    assert pair["cohen_kappa"]["value"] == 1
    assert len((tmp_path / "confirmed.csv").read_bytes().splitlines()) == 2


def test_the_schema_is_valid_and_complete(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yaml")
    assert "/api/v1/projects/{project_id}/judgments/" in (tmp_path / "schema.yaml").read_text(
        encoding="utf-8"
    )
