"""Bringing the database up to this version."""

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, OperationalError

from lexicon_app.archives import kept_backups, schema
from lexicon_app.archives.automatic import try_backup
from lexicon_app.errors import UserError
from lexicon_app.storage.data_dir import schema_lock
from lexicon_app.storage.erasure import leave_no_trace
from lexicon_app.storage.room import draw_on_reserve
from lexicon_app.web.command_lines import command_line


def migrate() -> None:
    draw_on_reserve()  # even opening the database takes room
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
            if applied:
                leave_no_trace()  # of what an earlier release erased less thoroughly


def _way_back() -> str:
    if not (backups := kept_backups.kept()):
        return ""
    command = command_line("restore", backups[0].path)
    return f"\nIf it is damaged, this brings back the newest backup:\n  {command}"
