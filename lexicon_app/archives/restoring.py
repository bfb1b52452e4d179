"""Putting a backup in place of the live data. The last step alone changes what the site shows."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import DatabaseError, DataError, connection, transaction
from django.utils import timezone

from lexicon_app.archives import consent, kept_backups, schema, staging
from lexicon_app.archives.automatic import minutes_of_use
from lexicon_app.archives.backups import LEFT_OUT
from lexicon_app.archives.reading import Archive, damaged, intact, open_archive
from lexicon_app.errors import UserError
from lexicon_app.projects.lasting_access import shut_out_again
from lexicon_app.storage import erasure, files
from lexicon_app.storage.data_dir import add_restored_keys, exclusive_use, schema_lock
from lexicon_app.storage.disk import chunks_of, put_in_place, require_space, write_whole

IN_USE = "Fieldlex or another program is using the database. Stop the site and its workers first."


class Restored(NamedTuple):
    made: str
    replaced: str  # where the data that was there is now, if there was any
    lost: int  # stored files
    withheld: int  # texts, voices and judges whose consent has changed since
    new_owners: list[tuple[str, str]]  # project and account, where all the backup's owners have left
    from_elsewhere: bool  # another site made it, and noted there what has changed since


def restore(path: Path, *, skip_lost_files: bool = False) -> Restored:
    with (
        exclusive_use(settings.DATA_DIR),
        schema_lock(settings.DATA_DIR),
        path.open("rb") as file,
        open_archive(file, "backup") as archive,
        files.workspace() as scratch,
    ):
        _refuse_other_connections()
        staged = scratch / "staged.sqlite3"
        sources, lost = _find_files(archive, path.parent / "files", skip_lost_files)
        require_space(scratch, 3 * archive.table_size + (archive.file_size if sources else 0))
        _refuse_incomplete(archive)
        staging.stage(archive, staged)

        kept, whole = _keep_live_data()
        Path(settings.MEDIA_ROOT).mkdir(exist_ok=True)
        for name, source in sources.items():
            write_whole(Path(default_storage.path(name)), chunks_of(source()))
        notes = consent.noted_since(archive)
        withheld = consent.carry_out(notes, staged)
        with staging.changing(staged):
            new_owners = shut_out_again(notes)
        # Added and not swapped, so that phones work with whichever database a crash leaves.
        keys = set(archive.manifest.get("keys", []))
        add_restored_keys(settings.DATA_DIR, keys - {settings.SECRET_KEY})
        replace = _replace_sqlite if connection.vendor == "sqlite" else _replace_postgresql
        aside = replace(staged, whole)
        if kept and whole:
            files.release(kept_backups.files_of(kept))
        if withheld:
            files.release(archive.files)
            erasure.leave_no_trace()
        made, replaced = archive.manifest["made"], aside or str(kept or "")
        return Restored(made, replaced, lost, withheld, new_owners, settings.SECRET_KEY not in keys)


def _find_files(
    archive: Archive, beside: Path, skip_lost: bool
) -> tuple[dict[str, Callable[[], IO[bytes]]], int]:
    """How to open each stored file that the site lacks, and the number that are nowhere."""
    sources: dict[str, Callable[[], IO[bytes]]] = {}
    lost = given_up = 0
    for name in archive.files:
        inside = archive.holds(name)
        if intact(Path(default_storage.path(name))):
            continue
        if inside:
            sources[name] = partial(archive.file, name)
        elif intact(beside / name):
            sources[name] = partial(Path.open, beside / name, "rb")  # type: ignore[assignment]
        elif (beside / name).with_suffix(kept_backups.GIVEN_UP).exists():
            given_up += 1
        else:
            lost += 1
    if lost and not skip_lost:
        raise UserError(
            f"{lost} of this backup's recordings and uploads should be in {beside}, but are missing or "
            "damaged. Copy that folder along with the backup, or add --skip-lost-files to do without them."
        )
    return sources, lost + given_up + len(archive.manifest["lost"])


def _refuse_incomplete(archive: Archive) -> None:
    expected = set(map(schema.label, schema.models_at(archive.migrations))) - LEFT_OUT
    if absent := expected - set(archive.manifest["tables"]):
        raise damaged(f"{min(absent)} is missing")


def _refuse_other_connections() -> None:
    """A server's processes take no lock, and its workers may be on other machines."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND usename = current_user"
            " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        if cursor.fetchone():
            raise UserError(IN_USE)


def _keep_live_data() -> tuple[Path | None, bool]:
    """Its backup, and whether that holds everything. A damaged or newer database cannot be read whole."""
    try:
        if not connection.introspection.table_names():
            return None, True
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA quick_check")
                if cursor.fetchone() != ("ok",):
                    return None, False
        return kept_backups.keep("restore", minutes_of_use() // 60), bool(schema.applied())
    except (DatabaseError, UserError, ValueError):
        return None, False


def _replace_sqlite(staged: Path, kept_whole: bool) -> str:
    live = Path(connection.settings_dict["NAME"])
    log, index = (live.with_name(live.name + suffix) for suffix in ("-wal", "-shm"))
    connection.close()  # the last connection to close folds the log into the database
    if kept_whole and log.exists():
        raise UserError(IN_USE)
    aside = ""
    if not kept_whole:
        folder = kept_backups.folder() / _aside_name()
        folder.mkdir(parents=True)
        for path in filter(Path.exists, (live, log)):
            write_whole(folder / path.name, chunks_of(path.open("rb")))
        aside = str(folder)
    # First, or SQLite would apply the old log to the new database.
    for path in (log, index):
        path.unlink(missing_ok=True)
    put_in_place(staged, live)
    return aside


@transaction.atomic
def _replace_postgresql(staged: Path, kept_whole: bool) -> str:
    models, aside = apps.get_models(include_auto_created=True), _aside_name()
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with connection.cursor() as cursor:
        if not kept_whole:
            cursor.execute(f"CREATE SCHEMA {aside}")
        for table in connection.introspection.table_names():
            if table.startswith(prefixes):
                name = connection.ops.quote_name(table)
                cursor.execute(
                    f"DROP TABLE {name} CASCADE" if kept_whole else f"ALTER TABLE {name} SET SCHEMA {aside}"
                )
        schema.migrate_to(schema.known())
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")  # a migration leaves some immediate
        for model in models:
            fields = model._meta.concrete_fields
            staging.empty(model)
            try:
                staging.insert(model, fields, staging.staged_rows(staged, model, fields))
            except (DataError, ValueError) as error:
                raise UserError(f"PostgreSQL cannot store {schema.label(model)}: {error}") from None
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return "" if kept_whole else f"the database's schema {aside}"


def _aside_name() -> str:
    return f"{kept_backups.UNREADABLE}{timezone.now():%Y%m%d_%H%M%S_%f}"
