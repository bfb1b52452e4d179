"""Bringing the database up to this version."""

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, OperationalError

from lexicon_app.archives import schema, shelf
from lexicon_app.archives.automatic import try_backup
from lexicon_app.data_dir import schema_lock
from lexicon_app.errors import UserError


def migrate() -> None:
    with schema_lock(settings.DATA_DIR):
        try:
            applied = schema.applied()
        except DatabaseError as error:
            raise UserError(f"Cannot open the database: {error}{_way_back()}") from None
        schema.refuse_newer(applied)
        if schema.known() - set(applied):
            if applied:
                try_backup("upgrade")
            try:
                call_command("migrate", verbosity=0, skip_checks=True)
            except OperationalError as error:  # each migration is a transaction
                raise UserError(f"Cannot upgrade the database: {error}. Your data is unharmed.") from None


def _way_back() -> str:
    if not (backups := shelf.kept()):
        return ""
    return (
        f"\nIf it is damaged, this brings back the newest backup:\n  {shelf.restore_command(backups[0].path)}"
    )
