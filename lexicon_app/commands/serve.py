import argparse
import os
import signal
import socket
import sys
import threading
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from waitress.server import create_server

from lexicon_app.commands.cli import add_data_dir, port_number, start_django
from lexicon_app.errors import UserError
from lexicon_app.storage.data_dir import exclusive_use, note_port
from lexicon_app.storage.disk import remove_partial

LARGEST_REQUEST = 4 * 2**30  # an hour of studio WAV is 2 GB


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=port_number, default=8000, metavar="N")
    add_data_dir(parser)
    parser.add_argument("--lan", action="store_true", help="let phones on this machine's network in")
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
            stack.enter_context(exclusive_use(settings.DATA_DIR))
            remove_partial(Path(settings.MEDIA_ROOT))
        server = _listen(args.host or ("0.0.0.0" if args.lan else "127.0.0.1"), args.port)
        migrate()
        rewrite_if_due()
        supervisor = stack.enter_context(closing(Supervisor("lexicon_app.commands.laptop_worker")))
        threading.Thread(target=supervisor.watch, daemon=True).start()
        if settings.REDIS_URL:  # a laptop's worker does it
            threading.Thread(target=follow_erasures, daemon=True).start()
        note_port(settings.DATA_DIR, int(server.effective_port))
        _greet(server.effective_port)
        server.run()


def _listen(host: str, port: int) -> Any:
    from django.conf import settings
    from django.core.wsgi import get_wsgi_application

    proxy: dict[str, Any] = {}
    if settings.SECURE_SSL_REDIRECT:
        proxy = {"trusted_proxy": "*", "trusted_proxy_headers": {"x-forwarded-proto", "x-forwarded-for"}}
    try:
        # waitress would bind with SO_REUSEADDR, which on Windows shares a port that is already taken.
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return create_server(
            get_wsgi_application(),
            sockets=[socket.create_server((host.strip("[]"), port), family=family)],
            threads=8,
            connection_limit=400,  # Windows has only select(), which takes 512 sockets
            asyncore_use_poll=True,  # elsewhere select() fails once any 1,024 files are open
            max_request_body_size=LARGEST_REQUEST,
            **proxy,
        )
    except (OSError, ValueError) as error:
        raise UserError(
            f"Cannot listen on {host}, port {port} ({error}). Choose another with --port."
        ) from None


def _greet(port: int) -> None:
    from django.conf import settings

    from lexicon_app.projects.accounts import setup_path
    from lexicon_app.web.network import lan_addresses

    url = settings.SITE_URL or f"http://127.0.0.1:{port}"
    lines = [f"Fieldlex is running at {url}/", f"Your data is in {settings.DATA_DIR}"]
    if settings.LAN:
        lines += [f"Phones on this network can open http://{address}:{port}/" for address in lan_addresses()]
    if path := setup_path():
        lines += ["", "Open this link to create the first account. It works once:", f"  {url}{path}", ""]
    print(*lines, "Press Ctrl+C to stop.", sep="\n", flush=True)
