"""The address at which other devices can reach the site."""

import ipaddress
import socket
from collections.abc import Sequence
from typing import Any

import psutil
from django.conf import settings
from django.http import HttpRequest

_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_VIRTUAL = ("docker", "veth", "br-", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "tun", "utun")
# VirtualBox's and VMware's on their host, which Windows may call just “Ethernet 2”.
_VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0")


def lan_addresses() -> list[str]:
    """This machine's addresses on its networks, the likeliest first. Nothing is sent to find them."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (_is_virtual(name, addresses), ipaddress.ip_address(address.address))
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in up and address.family == socket.AF_INET
    ]
    found.sort(key=lambda item: (item[0], item[1].is_link_local, not str(item[1]).startswith("192.168.")))
    return [str(address) for _, address in found if not address.is_loopback]


def _is_virtual(name: str, addresses: Sequence[Any]) -> bool:
    links = [each.address.lower().replace("-", ":") for each in addresses if each.family == psutil.AF_LINK]
    return name.lower().startswith(_VIRTUAL) or any(link.startswith(_VIRTUAL_HARDWARE) for link in links)


def site_url(request: HttpRequest) -> str:
    """For a link that someone else will open. It has no final slash."""
    if settings.SITE_URL:
        return settings.SITE_URL
    if settings.LAN and request.get_host().startswith(_LOOPBACK) and (addresses := lan_addresses()):
        return f"http://{addresses[0]}:{request.get_port()}"
    return request.build_absolute_uri("/").rstrip("/")
