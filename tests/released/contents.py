"""What a site holds, read without the archives' own code."""

import json
from contextlib import closing, contextmanager

import dj_database_url
from django.apps import apps
from django.db import connections
from django.db.utils import load_backend

TRANSIENT = ("lexicon_app.worker", "lexicon_app.attempt")


def rows(database="default"):
    """Model -> its rows in the order of their ids."""
    tables = {
        model._meta.label_lower: list(
            model._base_manager.using(database).order_by(model._meta.pk.attname).values()
        )
        for model in apps.get_models(include_auto_created=True)
    }
    return json.loads(json.dumps(tables, default=str))


@contextmanager
def database_of(site):
    """The name by which the ORM reaches the database of a site that is another process."""
    url = site.environment.get("DATABASE_URL") or f"sqlite:///{site.data / 'fieldlex.sqlite3'}"
    wanted = connections.settings["default"] | dj_database_url.parse(url) | {"OPTIONS": {}}
    with closing(load_backend(wanted["ENGINE"]).DatabaseWrapper(wanted, "site")) as connections["site"]:
        yield "site"
    del connections["site"]


def rows_of(site):
    with database_of(site) as database:
        return rows(database)


def lasting(tables):
    return {label: table for label, table in tables.items() if label not in TRANSIENT}


def project_rows(tables, project_id):
    """A project's rows, with each id as its place in its table, and without what an import changes."""
    places = {"lexicon_app.project": {project_id: 0}}
    own = {"lexicon_app.project": [row for row in tables["lexicon_app.project"] if row["id"] == project_id]}
    models = {
        label: apps.get_model(label) for label in tables if label.startswith(("lexicon_app.", "annotation."))
    }
    del models["lexicon_app.membership"], models["lexicon_app.invitation"]
    for label in [*models] * 3:  # no table is further than that from the project
        meta = models[label]._meta
        links = [field for field in meta.fields if field.is_relation and not field.null]
        if label != "lexicon_app.project" and any(_target(field) in places for field in links):
            own[label] = [
                row
                for row in tables[label]
                if any(row.get(field.attname) in places.get(_target(field), ()) for field in links)
            ]
            places[label] = {row[meta.pk.attname]: place for place, row in enumerate(own[label])}
    return {label: [_renumbered(models[label], row, places) for row in table] for label, table in own.items()}


def _target(field):
    return field.related_model._meta.label_lower


def _renumbered(model, row, places):
    row = {name: value for name, value in row.items() if name not in ("id", "code_digest")}
    if model._meta.label_lower == "annotation.speaker":
        del row["uuid"]
    for field in model._meta.fields:
        if field.is_relation and field.attname in row:
            value = row.pop(field.attname)
            if _target(field) != "auth.user":
                row[field.attname] = None if value is None else places[_target(field)][value]
    return row
