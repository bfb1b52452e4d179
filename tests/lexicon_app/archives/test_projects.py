import io
import re
import shutil
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
import requests
from django.apps import apps
from django.db import models
from django.urls import reverse

from annotation.judging.judgments import record_judgment
from annotation.judging.tables import judgments_csv
from annotation.models import Speaker
from lexicon_app.archives import contents
from lexicon_app.archives.checks import SHAPES
from lexicon_app.archives.projects import import_project, project_stream
from lexicon_app.errors import UserError
from lexicon_app.models import Project, Role
from lexicon_app.storage import files
from tests.released.contents import project_rows, rows, rows_of
from tests.released.populate import populate
from tests.released.releases import LATEST
from tests.servers import Site

ABOUT_THE_SITE = {"lexicon_app.apitoken", "lexicon_app.attempt", "lexicon_app.worker"}


def exported(project):
    return io.BytesIO(b"".join(project_stream(project, with_withdrawn=True)))


def test_every_model_is_carried_or_deliberately_left_out():
    ours = {
        model._meta.label_lower
        for model in apps.get_models(include_auto_created=True)
        if not model._meta.app_config.name.startswith("django.")
    }
    assert (
        ours - {model._meta.label_lower for model in contents.carried()} == contents.LEFT_OUT | ABOUT_THE_SITE
    )


def test_every_json_field_has_a_shape_and_every_digest_is_withheld():
    fields = {
        f"{model.__name__}.{field.name}": field
        for model in contents.carried()
        for field in model._meta.fields
    }
    assert {name for name, field in fields.items() if isinstance(field, models.JSONField)} <= set(SHAPES)
    assert set(SHAPES) <= set(fields)
    secret = [field for name, field in fields.items() if re.search(r"digest|token(?!s)|secret", name)]
    assert secret and all(field.name in contents.withheld(field.model) for field in secret)


def test_a_project_imports_beside_itself_whole_and_without_secrets(db, monkeypatch, api_for):
    monkeypatch.setattr("lexicon_app.runs.workers.attempts.BEAT", 600)
    project, _ = populate()
    before, user = rows(), project.memberships.get(role=Role.LINGUIST).user
    assert [label for label, table in before.items() if not table] == []
    archive = exported(project)
    with ZipFile(archive) as opened:
        text = b"".join(map(opened.read, opened.namelist())).decode(errors="ignore")
    secrets = [user.password, before["annotation.speaker"][0]["code_digest"], "elsewhere", '"keys"']
    secrets += [row["digest"] for row in before["lexicon_app.invitation"] + before["lexicon_app.apitoken"]]
    assert [secret for secret in secrets if secret in text] == []

    archive.seek(0)
    copy = api_for(user).post("/api/v1/projects/import/", {"file": archive}).json()
    Project.objects.filter(pk=copy["id"]).update(name=project.name)
    after = rows()
    assert project_rows(after, copy["id"]) == project_rows(before, project.pk)
    assert len(project_rows(after, copy["id"])) == len(contents.carried())
    assert all(after[label][: len(table)] == table for label, table in before.items())
    assert [*Project.objects.get(pk=copy["id"]).memberships.values_list("user", "role")] == [
        (user.pk, "owner")
    ]
    assert set(Speaker.objects.filter(project=copy["id"]).values_list("user", "code_digest")) == {
        (None, None)
    }


def test_a_verdict_that_a_linguist_tapped_is_still_logged_as_such_after_a_move(owner):
    project = LATEST.import_for(owner)
    entry = project.entries.filter(withdrawn=False).first()
    speaker = project.speakers.filter(withdrawn=False).first()
    record_judgment(speaker, entry=entry.uuid, verdict="correct", assistant=owner, any_entry=True)
    log = judgments_csv(import_project(owner, file=exported(project)).project).decode()
    assert log.splitlines()[-1].split(",")[1] == "True"


@pytest.mark.long
def test_a_project_goes_to_postgresql_and_back(owner, postgres, tmp_path):
    original = LATEST.import_for(owner)
    with closing(Site(tmp_path / "server", DATABASE_URL=postgres.migrated_database())) as site:
        assert site.command("restore", LATEST.backup).stderr == ""
        api, token = f"{site.start().url}/api/v1/projects", {"Authorization": f"Token {LATEST.token}"}
        there = requests.post(f"{api}/import/", files={"file": exported(original)}, headers=token).json()[
            "id"
        ]
        Project.objects.update(name=f"{original.name} (2)")  # as that site's copy is called
        assert project_rows(rows_of(site), there) == project_rows(rows(), original.pk)
        Project.objects.update(name=original.name)
        assert requests.post(f"{api}/{there}/speakers/", json={"name": "speaker-3"}, headers=token).ok
        archive = requests.get(f"{api}/{there}/archive/?withdrawn=true", headers=token).content
        back = import_project(owner, file=io.BytesIO(archive)).project
        assert project_rows(rows(), back.pk) == project_rows(rows_of(site), there)


def test_only_an_owner_exports_and_anyone_signed_in_imports(
    project, corpus, site, member, signed_in, api_for
):
    linguist, outsider = member("linguist", Role.LINGUIST), member("outsider")
    for user, status in [(linguist, 403), (outsider, 404)]:
        for route in ("archive", "download_archive"):
            assert signed_in(user).get(reverse(route, args=[project.pk])).status_code == status
        assert api_for(user).get(f"/api/v1/projects/{project.pk}/archive/").status_code == status
    assert "Download the archive" in site.get(reverse("archive", args=[project.pk])).text
    archive = io.BytesIO(site.get(reverse("download_archive", args=[project.pk])).getvalue())
    page = signed_in(outsider).post(reverse("import_archive"), {"file": archive}, follow=True)
    assert "has been imported" in page.text and page.context["sentences"] == 150


@pytest.mark.parametrize(
    ("label", "values", "reason"),
    [
        ("annotation.judgment", {"entry": 10**6}, "FOREIGN KEY"),
        ("lexicon_app.project", {"current_run": 10**6}, "FOREIGN KEY"),
        ("lexicon_app.recording", {"file": "../secret-key"}, "not its own"),
        ("lexicon_app.entry", {"rank": "first"}, "wrong type"),
        ("lexicon_app.entry", {"status": "<b>"}, "Entry.status"),
        ("lexicon_app.entry", {"confidence": float("inf")}, "Entry.confidence"),
        ("lexicon_app.project", {"name": "long" * 100}, "Project.name"),
        ("lexicon_app.project", {"inventory_choices": {"colour": 1}}, "inventory_choices"),
        ("lexicon_app.corpus", {"skipped": [["\ud800", ""]]}, "Corpus.skipped"),
        ("lexicon_app.parse", {"links": "99-0"}, "outside its sentence"),
        ("lexicon_app.proposal", {"occurrences": "1 two"}, "occurrences"),
    ],
)
def test_planted_values_are_refused(owner, draft, settings, label, values, reason):
    archive = draft(LATEST.archive)
    archive.change(label, **values)
    with pytest.raises(UserError, match=reason):
        import_project(owner, file=archive.file())
    assert not Project.objects.exists() and not list(settings.MEDIA_ROOT.glob("*"))


def test_an_archive_cannot_reach_another_projects_rows_or_files(owner, draft):
    private = LATEST.import_for(owner)
    archive, name = draft(LATEST.archive), private.recordings.get().file.name
    archive.change("lexicon_app.sense", main=archive.rows("lexicon_app.entry")[-1]["id"])
    del archive.members[f"files/{name}"]
    with pytest.raises(UserError, match="stored file is missing"):
        import_project(owner, file=archive.file())
    archive.manifest["files"].remove(name)
    archive.manifest["lost"].append(name)
    copy, lost = import_project(owner, file=archive.file())
    assert lost == 1 and not copy.recordings.exists() and files.load(name)
    assert set(copy.senses.exclude(main=None).values_list("main__project", flat=True)) == {copy.pk}


def test_accounts_and_codes_in_an_archive_are_dropped(owner, draft):
    archive = draft(LATEST.backup)
    other = next(row["id"] for row in archive.rows("lexicon_app.project") if row["id"] != LATEST.project)
    planted = draft(LATEST.archive)
    for label in ("auth.user", "annotation.speaker", "lexicon_app.apitoken"):
        planted.put(label, archive.rows(label))
    planted.put(
        "lexicon_app.membership",
        [row for row in archive.rows("lexicon_app.membership") if row["project"] != other],
    )
    project = import_project(owner, file=planted.file()).project
    assert [
        len(rows()[label]) for label in ("auth.user", "lexicon_app.membership", "lexicon_app.apitoken")
    ] == [1, 1, 0]
    assert set(project.speakers.values_list("user", "code_digest")) == {(None, None)}


LATER = """
from django.db import migrations

def shout(apps, schema_editor):
    for project in apps.get_model("lexicon_app", "Project").objects.all():
        project.name = project.name.upper()
        project.save()

class Migration(migrations.Migration):
    dependencies = [("lexicon_app", {after!r})]
    operations = [{operations}]
"""


def test_a_later_release_takes_an_archive_through_its_migrations(
    project, owner, draft, settings, tmp_path, monkeypatch
):
    package = tmp_path / "later_migrations"
    shutil.copytree(Path(apps.get_app_config("lexicon_app").path) / "migrations", package)
    last = max(package.glob("0*.py")).stem
    archive = draft(exported(LATEST.import_for(owner)))
    # The archive is from when the column had another name. Its way here also rewrites data.
    (package / "9001_old.py").write_text(
        LATER.format(after=last, operations="migrations.RenameField('project', 'name', 'title')"), "utf-8"
    )
    steps = "migrations.RenameField('project', 'title', 'name'), migrations.RunPython(shout)"
    (package / "9002_new.py").write_text(LATER.format(after="9001_old", operations=steps), "utf-8")
    archive.manifest["migrations"].append(["lexicon_app", "9001_old"])
    columns = archive.manifest["tables"]["lexicon_app.project"]
    columns[columns.index("name")] = "title"
    with pytest.raises(UserError, match="newer Fieldlex"):
        import_project(owner, file=archive.file())

    monkeypatch.syspath_prepend(tmp_path)
    settings.MIGRATION_MODULES = {"lexicon_app": "later_migrations"}
    import_project(owner, file=archive.file())
    assert [*Project.objects.order_by("id").values_list("name", flat=True)] == [
        "Test project",
        "Sample",
        "SAMPLE",
    ]


def test_a_copy_is_told_from_its_original_by_name(project, owner):
    data = b"".join(project_stream(project))
    names = [import_project(owner, file=io.BytesIO(data)).project.name for _ in range(2)]
    assert names == [f"{project.name} (2)", f"{project.name} (3)"]
