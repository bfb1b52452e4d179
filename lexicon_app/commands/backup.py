import argparse
import sys
from pathlib import Path

from lexicon_app.commands.cli import add_data_dir, cause, start_django
from lexicon_app.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to save it, such as E:/trip.fieldlex")
    add_data_dir(parser)


def run(args: argparse.Namespace) -> None:
    start_django(args.data_dir)
    from django.db import DatabaseError

    from lexicon_app.archives.backups import save_backup

    try:
        lost = save_backup(args.file)
    except DatabaseError as error:
        raise UserError(f"No backup was saved, as the database cannot be read: {error}") from None
    except OSError as error:
        raise UserError(f"No backup was saved as {args.file}: {cause(error)}") from None
    print(f"Saved {args.file} ({args.file.stat().st_size / 1e6:,.1f} MB).")
    if lost:
        print(f"Recordings or uploads that are missing or damaged, and not in it: {lost}", file=sys.stderr)
