"""Uploads, each committed, in a new project of each size."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.db import connection, models
from django.test import Client

from benchmarks.site import fieldwork, projects
from benchmarks.site.databases import Database, rows
from benchmarks.site.timing import cpu_ms, report
from lexicon_app.models import Project, Utterance
from lexicon_app.projects.lifecycle import create_project
from lexicon_app.storage.search import search_key
from tests.servers import Postgres

BARE, UPLOAD = "bulk_create of three bare columns", "upload a table"


class BareRow(models.Model):
    source_id = models.TextField()
    transcription = models.TextField()
    translation = models.TextField()

    class Meta:
        app_label = "benchmark"


def imports(sizes: Sequence[int], postgres: Postgres | None, wanted: Callable[[str], object]) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    for size in sizes:
        Database(0, postgres)
        for label, job in _jobs(rows(size), wanted):
            times[label].append(cpu_ms(job))
    for label, each in times.items():
        report(sizes, label, each)
    print(f"The upload takes {times[UPLOAD][-1] / times[BARE][-1]:.1f} times the bare bulk_create.")


def _jobs(
    text: list[projects.Row], wanted: Callable[[str], object]
) -> Iterator[tuple[str, Callable[[], Any]]]:
    owner, client = User.objects.get(), Client(headers={"Host": "localhost"})
    client.force_login(owner)
    with connection.schema_editor() as editor:
        editor.create_model(BareRow)
    project, data = create_project(owner, name="Uploads"), projects.text_file(text)

    def upload(route: str, content: bytes, to: Project = project) -> None:
        _succeed(client.post(f"/api/v1/projects/{to.pk}/{route}/", {"file": ContentFile(content, "a.tsv")}))

    upload("corpora", projects.text_file(text[:50]), create_project(owner, name="Warming up"))
    yield BARE, lambda: BareRow.objects.bulk_create(BareRow(None, *row[:3]) for row in text)
    yield UPLOAD, partial(upload, "corpora", data)
    edited = [[*row[:2], f"{row[2]} now"] if number % 100 == 0 else row for number, row in enumerate(text)]
    words = [[word, row[2]] for row in text[::2] for word in row[3].split()[:1]]
    listed = [{"id": row[0], "transcription": row[1], "translation": row[2]} for row in text]
    address = f"/api/v1/projects/{create_project(owner, name='JSON').pk}/corpora/"
    body = json.dumps({"utterances": listed})
    others: dict[str, Callable[[], Any]] = {
        "upload it again": partial(upload, "corpora", data),
        "upload it with 1% edited": partial(upload, "corpora", projects.text_file(edited)),
        "upload a word list": partial(upload, "word-lists", projects.table(("form", "gloss"), words)),
        "post it as JSON": lambda: _succeed(client.post(address, body, "application/json")),
        "upload, preview and accept": partial(
            _browse, client, create_project(owner, name="Browser"), "texts/upload", "a.tsv", data
        ),
    }
    part = text[: len(text) // 20]
    browsed = {
        "a twentieth as ELAN": ("texts/upload", "a.eaf", fieldwork.elan_file(part)),
        "a twentieth as glossed FLExText": ("texts/upload", "a.flextext", fieldwork.flextext_file(part)),
        "a twentieth's words as LIFT": ("texts/word-lists", "a.lift", fieldwork.lift_file(part)),
    }
    for label, file in browsed.items():
        others[f"the same, with {label}"] = partial(_browse, client, create_project(owner, name=label), *file)
    others["bulk_create of whole utterances"] = partial(_bulk_create, create_project(owner, name="ORM"), text)
    yield from ((label, job) for label, job in others.items() if wanted(label))


def _bulk_create(project: Project, text: list[projects.Row]) -> None:
    corpus = project.corpora.create(name="text")
    Utterance.objects.bulk_create(
        Utterance(
            corpus=corpus,
            position=number,
            source_id=id,
            transcription=first,
            translation=second,
            search_key=search_key(first, second),
        )
        for number, (id, first, second, _) in enumerate(text, 1)
    )


def _browse(client: Client, project: Project, page: str, name: str, data: bytes) -> None:
    preview = client.post(f"/projects/{project.pk}/{page}/", {"files": ContentFile(data, name)})
    _succeed(client.get(preview["Location"]))
    _succeed(
        client.post(preview["Location"], {"waiting": project.waiting_lists.values_list("pk", flat=True)})
    )
    assert project.corpora.exists() or project.word_lists.exists(), name


def _succeed(response: Any) -> None:
    assert response.status_code < 400, response.content
