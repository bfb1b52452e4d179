import socket
from types import SimpleNamespace

import psutil
import pytest

from lexicon_app.web.network import lan_addresses


@pytest.mark.parametrize(
    "name, hardware",
    [
        ("vboxnet0", ""),
        ("VirtualBox Host-Only Network", ""),
        ("Ethernet 2", "0A-00-27-00-00-0C"),
        ("Ethernet 3", "00-50-56-C0-00-08"),
        ("bridge100", "0a:00:27:00:00:00"),
    ],
)
def test_a_virtual_machines_adapter_comes_after_the_hotspot(monkeypatch, name, hardware):
    adapters = {
        adapter: [
            SimpleNamespace(family=socket.AF_INET, address=address),
            SimpleNamespace(family=psutil.AF_LINK, address=link),
        ]
        for adapter, address, link in [(name, "192.168.56.1", hardware), ("Wi-Fi", "172.20.10.2", "3C-A9-F4")]
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: adapters)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(adapters, SimpleNamespace(isup=True)))
    assert lan_addresses() == ["172.20.10.2", "192.168.56.1"]
