import argparse
import os
import signal
import socket
import sys
import threading
import time
import webbrowser
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path
from typing import Any

from waitress.server import create_server

from lexicon_app.commands.cli import add_data_dir, port_number, start_django
from lexicon_app.errors import UserError
from lexicon_app.storage.data_dir import USUAL_PORT, InUse, exclusive_use, last_port, note_serving, serving
from lexicon_app.storage.disk import remove_partial

LARGEST_REQUEST = 4 * 2**30  # an hour of studio WAV is 2 GB
SPARE_PORTS = range(USUAL_PORT, 9000, 100)  # Windows reserves ports in blocks of a hundred
PATIENCE = 60  # seconds, for a site that another window is starting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=port_number, metavar="N", help=f"{USUAL_PORT} unless given")
    add_data_dir(parser)
    parser.add_argument("--lan", action="store_true", help="let phones on this machine's network in")
    parser.add_argument(
        "--open", action="store_true", help="open the browser, also if the site is running already"
    )
    parser.add_argument(
        "--host", metavar="ADDRESS", help="the address to listen on, for a server behind a proxy"
    )


def run(args: argparse.Namespace) -> None:
    if args.lan:
        os.environ["FIELDLEX_LAN"] = "1"
    start_django(args.data_dir)
    from django.conf import settings
    from django.db import connection

    from lexicon_app.archives.automatic import follow_erasures
    from lexicon_app.archives.upgrade import migrate
    from lexicon_app.runs.workers.supervisor import Supervisor
    from lexicon_app.storage.erasure import rewrite_if_due

    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with ExitStack() as stack:
        if not settings.REDIS_URL or connection.vendor == "sqlite":
            if not _take_data_dir(stack, or_show=args.open):
                return
            remove_partial(Path(settings.MEDIA_ROOT))
        server = _listen(args.host or ("0.0.0.0" if args.lan else "127.0.0.1"), _ports(args))
        migrate()
        rewrite_if_due()
        supervisor = stack.enter_context(closing(Supervisor("lexicon_app.commands.laptop_worker")))
        threading.Thread(target=supervisor.watch, daemon=True).start()
        if settings.REDIS_URL:  # a laptop's worker does it
            threading.Thread(target=follow_erasures, daemon=True).start()
        note_serving(settings.DATA_DIR, int(server.effective_port), lan=settings.LAN)
        address = _greet(server.effective_port)
        print("Keep this window open while you work. To stop Fieldlex, close it or press Ctrl+C.", flush=True)
        if args.open:
            threading.Thread(target=_browse, args=[address], daemon=True).start()
        server.run()


def _take_data_dir(stack: ExitStack, *, or_show: bool) -> bool:
    """False if another process serves it, and the browser was opened on that one."""
    from django.conf import settings

    for waited in count():
        try:
            stack.enter_context(exclusive_use(settings.DATA_DIR))
            break
        except InUse:
            if not or_show or waited == PATIENCE:
                raise
        if reach := serving(settings.DATA_DIR):
            if settings.LAN and reach != "lan":
                raise UserError("Fieldlex is running without phones. Close its window, then try again.")
            _browse(_greet(last_port(settings.DATA_DIR)))
            return False
        if not waited:
            print("Fieldlex is busy in another window. Waiting for it…", flush=True)
        time.sleep(1)
    return True


def _ports(args: argparse.Namespace) -> list[int]:
    """An icon takes no --port. It keeps the last one if it can, since phones hold unsent verdicts by port."""
    from django.conf import settings

    if args.port is not None:
        return [args.port]
    return [last_port(settings.DATA_DIR), *SPARE_PORTS] if args.open else [USUAL_PORT]


def _listen(host: str, ports: list[int]) -> Any:
    from django.conf import settings
    from django.core.wsgi import get_wsgi_application

    proxy: dict[str, Any] = {}
    if settings.SECURE_SSL_REDIRECT:
        proxy = {"trusted_proxy": "*", "trusted_proxy_headers": {"x-forwarded-proto", "x-forwarded-for"}}
    return create_server(
        get_wsgi_application(),
        sockets=[_bind(host, ports)],
        threads=8,
        connection_limit=400,  # Windows has only select(), which takes 512 sockets
        asyncore_use_poll=True,  # elsewhere select() fails once any 1,024 files are open
        max_request_body_size=LARGEST_REQUEST,
        **proxy,
    )


def _bind(host: str, ports: list[int]) -> socket.socket:
    """waitress would bind with SO_REUSEADDR, which on Windows shares a port that is already taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            if host == "0.0.0.0":
                # Windows and macOS would grant it, and still send the browser to a program on loopback.
                socket.create_server(("127.0.0.1", port)).close()
            bound = socket.create_server((host.strip("[]"), port), family=family)
        except (OSError, ValueError) as error:
            refusal = f"Cannot listen on {host}, port {port} ({error}). Choose another with --port."
            continue
        if port != ports[0]:
            print(f"Another program has port {ports[0]}, so Fieldlex is on {port}. Phones must join again.")
        return bound
    raise UserError(refusal)


def _greet(port: int) -> str:
    """Returns the address to open."""
    from django.conf import settings

    from lexicon_app.projects.accounts import setup_path
    from lexicon_app.web.network import lan_addresses

    url = settings.SITE_URL or f"http://127.0.0.1:{port}"
    lines = [f"Fieldlex is running at {url}/", f"Your data is in {settings.DATA_DIR}"]
    if settings.LAN:
        lines += [f"Phones on this network can open http://{address}:{port}/" for address in lan_addresses()]
        lines += ["If the firewall asks, let Python in, on public networks too: a hotspot is one."]
    if path := setup_path():
        lines += ["", "Open this link to create the first account. It works once:", f"  {url}{path}", ""]
    print(*lines, sep="\n", flush=True)
    return url + (path or "/")


def _browse(address: str) -> None:
    # With no screen, Python would start a text browser over what was just printed.
    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}:
        webbrowser.open(address)
