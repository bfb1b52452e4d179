import argparse

from lexicon_app.commands.cli import add_data_dir, port_number, start_django
from lexicon_app.storage.data_dir import last_port


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", help="the account's user name")
    add_data_dir(parser)
    parser.add_argument(
        "--port", type=port_number, metavar="N", help="if the site will start on another than last time"
    )


def run(args: argparse.Namespace) -> None:
    start_django(args.data_dir)
    from django.conf import settings

    from lexicon_app.archives.upgrade import migrate
    from lexicon_app.projects.accounts import reset_path

    migrate()
    url = settings.SITE_URL or f"http://127.0.0.1:{args.port or last_port(settings.DATA_DIR)}"
    print(f"With Fieldlex running, open this link. It works once:\n  {url}{reset_path(args.name)}")
