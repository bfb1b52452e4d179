import argparse
import os

from lexicon_app.commands.cli import add_data_dir, start_django
from lexicon_app.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_dir(parser)
    parser.add_argument("--runs", type=int, default=1, metavar="N", help="how many runs to work on at once")


def run(args: argparse.Namespace) -> None:
    if not (os.environ.get("REDIS_URL") and os.environ.get("DATABASE_URL")):
        raise UserError(
            "Set DATABASE_URL and REDIS_URL first. On a laptop, `fieldlex serve` starts its own worker."
        )
    start_django(args.data_dir)
    from lexicon_app.runs.workers.celery import app

    app.worker_main(
        ["worker", f"--concurrency={args.runs}", f"--hostname={os.getpid()}@%h", "--without-mingle"]
    )
