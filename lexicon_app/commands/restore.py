import argparse
import sys
from pathlib import Path

from lexicon_app.commands.cli import add_data_dir, start_django
from lexicon_app.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup")
    add_data_dir(parser)
    parser.add_argument(
        "--skip-lost-files", action="store_true", help="restore even if some of its recordings are missing"
    )


def run(args: argparse.Namespace) -> None:
    start_django(args.data_dir)
    from django.db import DatabaseError

    from lexicon_app.archives.restoring import restore
    from lexicon_app.storage import consent_notes

    try:
        restored = restore(args.file, skip_lost_files=args.skip_lost_files)
    except DatabaseError as error:
        raise UserError(f"The backup was not restored, as the database failed: {error}") from None
    made, replaced, lost, withheld, new_owners, from_elsewhere = restored
    print(f"Restored the backup of {made[:16]} UTC. Start Fieldlex again.")
    if replaced:
        print(f"What was here before is kept in {replaced}")
    if from_elsewhere:
        print(
            "It was made on another site, so sign in with the name and password that you had there. "
            "Whatever was withdrawn, erased or revoked there afterwards is back, unless that site's consent "
            f"folder was copied to {consent_notes.folder()} first. If that is lost, do those again now."
        )
    if withheld:
        print(f"Texts, voices or judges that stay withdrawn, erased or unnamed: {withheld}")
    for project, account in new_owners:
        print(f"The owners that “{project}” had then have left since, so {account} owns it.")
    if lost:
        print(f"Recordings or uploads that have to be uploaded again: {lost}", file=sys.stderr)
