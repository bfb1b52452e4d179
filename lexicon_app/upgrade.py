"""Bringing the database up to this version."""

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from lexicon_app.errors import UserError


def migrate() -> None:
    # A server's web processes start together, and share the data folder.
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        try:
            executor = MigrationExecutor(connection)
        except OperationalError as error:
            raise UserError(f"Cannot open the database: {error}") from None
        if set(executor.loader.applied_migrations) - set(executor.loader.graph.nodes):
            raise UserError("This data was saved by a newer Fieldlex. Install that version to open it.")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
