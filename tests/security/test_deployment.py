import re
from contextlib import closing
from pathlib import Path

import psutil
import pytest
import requests
import yaml

from tests.servers import Site

COMPOSE = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text(encoding="utf-8"))


def test_a_server_passes_djangos_deployment_check(tmp_path):
    site = Site(tmp_path, FIELDLEX_URL="https://lexicon.example.org", REDIS_URL="redis://127.0.0.1/0")
    checked = site.command("check", "--deploy", "--fail-level", "WARNING")
    assert checked.returncode == 0, checked.stderr


def test_compose_has_no_default_secret_and_publishes_only_the_site():
    services = COMPOSE["services"]
    assert {name: service["ports"] for name, service in services.items() if "ports" in service} == {
        "web": ["127.0.0.1:8000:8000"]
    }
    settings = {**services["web"]["environment"], **services["postgres"]["environment"]}
    assert all(
        re.search(r"\$\{\w+:\?", settings[name])
        for name in ("SECRET_KEY", "DATABASE_URL", "POSTGRES_PASSWORD")
    )


@pytest.mark.parametrize(
    ("arguments", "address", "status"), [((), "127.0.0.1", 400), (("--lan",), "0.0.0.0", 200)]
)
def test_the_laptop_listens_on_loopback_unless_told_otherwise(tmp_path, arguments, address, status):
    with closing(Site(tmp_path, *arguments).migrated().start()) as site:
        sockets = psutil.Process(site.web.pid).net_connections()
        assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {address}
        assert requests.get(f"{site.url}/join/", headers={"Host": "laptop.local"}).status_code == status
